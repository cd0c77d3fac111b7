import { asCount, type Usage, valueAt } from "@contextfold/core/adapter";

export function usage(reply: unknown): Usage | undefined {
  const totals = valueAt(reply, "usage");
  const iterations = valueAt(totals, "iterations");
  // The totals add up every step that the server took. The first one read the request that was sent.
  const step: unknown = Array.isArray(iterations) && iterations.length > 0 ? iterations[0] : totals;
  const count = (name: string): number | undefined => asCount(valueAt(step, name));
  const uncached = count("input_tokens");
  if (uncached === undefined || valueAt(step, "type") === "compaction") return undefined;
  return {
    inputTokens:
      uncached + (count("cache_creation_input_tokens") ?? 0) + (count("cache_read_input_tokens") ?? 0),
  };
}
