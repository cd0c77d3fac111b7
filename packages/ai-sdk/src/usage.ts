import {
  asCount,
  asString,
  type BilledUsage,
  billedUsage,
  type Usage,
  usageOf,
  valueAt,
} from "@contextfold/core/adapter";

export function usage(reply: unknown, expected?: number): Usage | undefined {
  const input = (name: string): number | undefined => asCount(valueAt(reply, "usage", "inputTokens", name));
  const iterations = valueAt(reply, "usage", "raw", "iterations");
  // A server that ran tools or compacted has read several prompts, and the SDK reports their sum.
  const isSum =
    listAt(reply, "content").some(isServerWork) || (Array.isArray(iterations) && iterations.length > 1);
  if (isSum) return undefined;

  // What Anthropic has cleared is missing from the count, but was sent.
  const edits = listAt(valueAt(reply, "providerMetadata", "anthropic", "contextManagement"), "appliedEdits");
  const cleared = edits.reduce(
    (total: number, edit) => total + Number(valueAt(edit, "clearedInputTokens")),
    0,
  );
  const counts = {
    input: Number(input("total")) + cleared,
    cached: (input("cacheRead") ?? 0) + (input("cacheWrite") ?? 0),
    output: valueAt(reply, "usage", "outputTokens", "total"),
    isCutOff: valueAt(reply, "finishReason", "unified") === "length",
  };
  return usageOf(counts, expected);
}

export function isServerWork(part: unknown): boolean {
  return Boolean(
    valueAt(part, "providerExecuted") || asString(valueAt(part, "kind"))?.endsWith(".compaction"),
  );
}

function listAt(value: unknown, name: string): unknown[] {
  return [valueAt(value, name) ?? []].flat();
}

export function billed(reply: unknown): BilledUsage | undefined {
  const input = valueAt(reply, "usage", "inputTokens");
  return billedUsage({
    inputTokens: valueAt(input, "total"),
    outputTokens: valueAt(reply, "usage", "outputTokens", "total"),
    cacheReadTokens: valueAt(input, "cacheRead"),
    cacheWriteTokens: valueAt(input, "cacheWrite"),
  });
}
