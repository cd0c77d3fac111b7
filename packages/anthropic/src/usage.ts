import { asCount, type Usage, usageOf, valueAt } from "@contextfold/core/adapter";

export function usage(reply: unknown): Usage | undefined {
  const totals = valueAt(reply, "usage");
  const iterations = valueAt(totals, "iterations");
  // The totals add up every step that the server took. The first one read the request that was sent.
  const steps: unknown[] = Array.isArray(iterations) ? iterations : [];
  // If the steps are not listed, a reply that ran server tools gives only the sum, which is not the prompt's size.
  const toolUses = Object.values(valueAt(totals, "server_tool_use") ?? {});
  if (steps.length === 0 && toolUses.some(Boolean)) return undefined;
  const step = steps[0] ?? totals;
  const inputTokens = valueAt(step, "type") === "compaction" ? undefined : promptTokens(step);
  const isCutOff = valueAt(reply, "stop_reason") === "max_tokens";
  return usageOf(inputTokens, { isCutOff, outputTokens: valueAt(totals, "output_tokens") });
}

/** `input_tokens` leaves out what was written to the cache or read from it. */
export function promptTokens(counts: unknown): number | undefined {
  const count = (name: string): number | undefined => asCount(valueAt(counts, name));
  const uncached = count("input_tokens");
  if (uncached === undefined) return undefined;
  return uncached + (count("cache_creation_input_tokens") ?? 0) + (count("cache_read_input_tokens") ?? 0);
}
