import { estimateTokens } from "../measure/estimate.ts";
import { at, range, sum } from "../support/values.ts";
import type { Outline } from "./outline.ts";
import { fixedSize } from "./sizes.ts";

/** What no compaction may remove or shorten, in estimated tokens and by the name that an error gives it. */
export function fixedParts(
  outline: Outline,
  preambleTokens: number,
  notes: string | undefined,
): Record<string, number> {
  const { entries, rounds, pins, current, native } = outline;
  const parts: Record<string, number> = {
    "instructions and tools": preambleTokens,
    notes: estimateTokens(notes ?? ""),
  };
  const instructions = rounds
    .filter(({ role }) => role === "system")
    .flatMap(({ start, end }) => range(start, end));
  for (const item of new Set([...instructions, ...pins, current, native])) {
    if (item < 0) continue;
    const { role } = at(entries, item);
    const size = fixedSize(outline, item);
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
