import { asCount, type Usage, valueAt } from "@contextfold/core/adapter";

/** The counts include cached tokens. When the SDK continues a reply by itself, only the first one is of our request. */
export function usage(reply: unknown): Usage | undefined {
  const metadata = valueAt(reply, "usageMetadata");
  const inputTokens = asCount(
    valueAt(metadata, "initialPromptTokenCount") ?? valueAt(metadata, "promptTokenCount"),
  );
  return inputTokens === undefined ? undefined : { inputTokens };
}
