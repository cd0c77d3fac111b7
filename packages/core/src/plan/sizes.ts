import { estimateTokens } from "../measure/estimate.ts";
import { frameTokens, ITEM_TOKENS } from "../measure/parts.ts";
import { reasoningTokens } from "../measure/size.ts";
import type { Layout } from "../project/layout.ts";
import { at, sum } from "../support/values.ts";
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

/** The share of an item that stays wherever the cut falls. */
export function fixedSize(outline: Outline, layout: Layout, item: number): number {
  if (outline.standing.has(at(outline.roundOf, item))) return itemSize(outline, layout, item);
  if (item !== outline.current && item !== outline.native) return 0;
  const { parts, partTokens, blocks } = at(outline.entries, item);
  const stays = (index: number): boolean =>
    item === outline.native
      ? parts[index]?.type === "native"
      : parts[index]?.type !== "result" && !blocks[index];
  return ITEM_TOKENS + sum(parts.keys(), (index) => (stays(index) ? at(partTokens, index) : 0));
}

/** The share of an item that a cut behind it would free. */
export function looseSize(outline: Outline, layout: Layout, item: number): number {
  if (item < outline.visibleFrom) return 0;
  return Math.max(0, itemSize(outline, layout, item) - fixedSize(outline, layout, item));
}
