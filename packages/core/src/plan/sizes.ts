import { estimateTokens } from "../measure/estimate.ts";
import { frameTokens, ITEM_TOKENS } from "../measure/parts.ts";
import { reasoningTokens } from "../measure/size.ts";
import type { Layout } from "../project/layout.ts";
import { at, range, sum } from "../support/values.ts";
import type { Outline } from "./outline.ts";

// Planning weighs many layouts, so it works out sizes without building their views.

export function partSize({ entries }: Outline, layout: Layout, item: number, index: number): number {
  const entry = at(entries, item);
  const edit = layout.edits[item]?.[index];
  if (edit === undefined) return at(entry.partTokens, index);
  return edit === null ? 0 : frameTokens(at(entry.parts, index)) + estimateTokens(edit);
}

export function itemSize(outline: Outline, layout: Layout, item: number): number {
  const entry = at(outline.entries, item);
  const size = layout.edits[item]
    ? ITEM_TOKENS + sum(entry.parts.keys(), (index) => partSize(outline, layout, item, index))
    : entry.tokens;
  return item < layout.stripBefore ? Math.max(0, size - reasoningTokens(entry)) : size;
}

/** The share of an item that can be neither removed nor shortened. */
export function fixedSize({ entries, pins, current, native }: Outline, item: number): number {
  const entry = at(entries, item);
  if (entry.role === "system" || pins.has(item)) return entry.tokens;
  if (item !== current && item !== native) return 0;
  return (
    ITEM_TOKENS +
    sum(entry.parts.keys(), (index) => (entry.isEssential(index) ? at(entry.partTokens, index) : 0))
  );
}

/** The share of an item that a cut behind it would free. */
export function looseSize(outline: Outline, layout: Layout, item: number): number {
  if (item < outline.visibleFrom || outline.permanent.has(at(outline.roundOf, item))) return 0;
  return Math.max(0, itemSize(outline, layout, item) - fixedSize(outline, item));
}

/** What the permanent rounds hold besides their fixed items. */
export function tiedSize(outline: Outline, layout: Layout): number {
  const items = [...outline.permanent].flatMap(({ start, end }) => range(start, end));
  return sum(items, (item) => Math.max(0, itemSize(outline, layout, item) - fixedSize(outline, item)));
}
