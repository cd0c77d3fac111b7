import { type Usage, usageOf, valueAt } from "@contextfold/core/adapter";

export function usage(reply: unknown): Usage | undefined {
  const inputTokens = valueAt(reply, "usage", "inputTokens", "total");
  const content = valueAt(reply, "content");
  const iterations = valueAt(reply, "usage", "raw", "iterations");
  // A server that ran tools or compacted has read several prompts, and the SDK reports their sum.
  const isSum =
    (Array.isArray(content) && content.some((part) => valueAt(part, "providerExecuted"))) ||
    (Array.isArray(iterations) && iterations.length > 1);
  const isCutOff = valueAt(reply, "finishReason", "unified") === "length";
  return isSum
    ? undefined
    : usageOf(inputTokens, { isCutOff, outputTokens: valueAt(reply, "usage", "outputTokens", "total") });
}
