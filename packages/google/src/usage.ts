import { asCount, type Usage, valueAt } from "@contextfold/core/adapter";

/** The counts include cached tokens. When the SDK continues a reply by itself, only the first one is of our request. */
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
