import {
  asCount,
  type BilledUsage,
  billedUsage,
  type Usage,
  usageOf,
  valueAt,
} from "@contextfold/core/adapter";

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
  const candidates = valueAt(reply, "candidates");
  const isCutOff = Array.isArray(candidates) && valueAt(candidates[0], "finishReason") === "MAX_TOKENS";
  const total = asCount(valueAt(reply, "usageMetadata", "totalTokenCount"));
  // Thoughts are counted apart from the answer, and the total has both.
  return usageOf({ input: inputTokens, output: total && inputTokens && total - inputTokens, isCutOff });
}

export function billed(reply: unknown): BilledUsage | undefined {
  const count = (content: string, interaction: string): number | undefined =>
    asCount(valueAt(reply, "usageMetadata", content) ?? valueAt(reply, "usage", interaction));
  return billedUsage({
    inputTokens: count("promptTokenCount", "total_input_tokens"),
    outputTokens:
      (count("candidatesTokenCount", "total_output_tokens") ?? 0) +
      (count("thoughtsTokenCount", "total_thought_tokens") ?? 0),
    cacheReadTokens: count("cachedContentTokenCount", "total_cached_tokens"),
  });
}
