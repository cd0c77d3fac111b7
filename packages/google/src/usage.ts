import { asCount, type Usage, valueAt } from "@contextfold/core/adapter";

/** The counts include cached tokens. If the SDK continues a reply, only the first count is for the request sent. */
export function usage(reply: unknown): Usage | undefined {
  // An agent reports the sum over all the model calls that it made.
  if (valueAt(reply, "agent")) return undefined;
  const inputTokens = asCount(
    valueAt(reply, "usageMetadata", "initialPromptTokenCount") ??
      valueAt(reply, "usageMetadata", "promptTokenCount") ??
      valueAt(reply, "usage", "initial_input_tokens") ??
      valueAt(reply, "usage", "total_input_tokens"),
  );
  return inputTokens === undefined ? undefined : { inputTokens };
}
