import { estimateTokens } from "../measure/estimate.ts";
import { sum } from "../support/values.ts";
import type { Outline } from "./outline.ts";
import { fixedSize } from "./sizes.ts";

/** What no compaction may remove or shorten, in estimated tokens and by the name that an error gives it. */
export function fixedParts(
  outline: Outline,
  preambleTokens: number,
  notes: string | undefined,
): Record<string, number> {
  const { entries, pins, current } = outline;
  const parts: Record<string, number> = {
    "instructions and tools": preambleTokens,
    notes: estimateTokens(notes ?? ""),
  };
  for (const [item, { role }] of entries.entries()) {
    const size = fixedSize(outline, item);
    if (size === 0) continue;
    let name = "the provider's compaction item";
    if (role === "system") name = "instructions and tools";
    else if (pins.has(item)) name = "pins";
    else if (item === current) name = "the current request";
    parts[name] = (parts[name] ?? 0) + size;
  }
  return parts;
}

export function totalOf(parts: Record<string, number>): number {
  return sum(Object.values(parts), (tokens) => tokens);
}
