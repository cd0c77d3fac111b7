import {
  asCount,
  type BilledUsage,
  billedUsage,
  type Usage,
  usageOf,
  valueAt,
} from "@contextfold/core/adapter";

export function usage(reply: unknown, expected?: number): Usage | undefined {
  const totals = valueAt(reply, "usage");
  // The totals add up every step that the server took. The first one read the request that was sent.
  const [first] = listAt(totals, "iterations");
  // If the steps are not listed, a reply that ran server tools gives only the sum, which is not the prompt's size.
  const ranTools =
    Object.values(valueAt(totals, "server_tool_use") ?? {}).some(Boolean) ||
    listAt(reply, "content").some((block) => /._tool_result$/.test(String(valueAt(block, "type"))));
  const step = first ?? totals;
  const read = promptTokens(step);
  if (read === undefined || (ranTools && !first) || valueAt(step, "type") === "compaction") return undefined;

  // What the server has cleared is missing from the count, but was sent. If it does not say how much, the sum is NaN.
  const cleared = listAt(valueAt(reply, "context_management"), "applied_edits").reduce(
    (total: number, edit) => total + Number(valueAt(edit, "cleared_input_tokens")),
    0,
  );
  const counts = {
    input: read + cleared,
    cached: read - Number(valueAt(step, "input_tokens")),
    output: valueAt(totals, "output_tokens"),
    isCutOff: valueAt(reply, "stop_reason") === "max_tokens",
  };
  return usageOf(counts, expected);
}

function listAt(value: unknown, name: string): unknown[] {
  return [valueAt(value, name) ?? []].flat();
}

/** `input_tokens` leaves out what was written to the cache or read from it. */
export function promptTokens(counts: unknown): number | undefined {
  const count = (name: string): number | undefined => asCount(valueAt(counts, name));
  const uncached = count("input_tokens");
  if (uncached === undefined) return undefined;
  return uncached + (count("cache_creation_input_tokens") ?? 0) + (count("cache_read_input_tokens") ?? 0);
}

export function billed(reply: unknown): BilledUsage | undefined {
  const totals = valueAt(reply, "usage");
  // The totals leave out what the server spent on compacting.
  const steps = [
    totals,
    ...listAt(totals, "iterations").filter((step) => valueAt(step, "type") === "compaction"),
  ];
  const total = (count: (step: unknown) => unknown): number =>
    steps.reduce((sum: number, step) => sum + (asCount(count(step)) ?? 0), 0);
  return billedUsage({
    inputTokens: promptTokens(totals) && total(promptTokens),
    outputTokens: total((step) => valueAt(step, "output_tokens")),
    cacheReadTokens: total((step) => valueAt(step, "cache_read_input_tokens")),
    cacheWriteTokens: total((step) => valueAt(step, "cache_creation_input_tokens")),
  });
}
