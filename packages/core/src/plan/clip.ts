import type { Part } from "../contracts/parts.ts";
import { estimateTokens } from "../measure/estimate.ts";
import { contentOf, frameTokens, mediaOf } from "../measure/parts.ts";
import { type Edit, type Layout, sentItems } from "../project/layout.ts";
import type { Round } from "../read/rounds.ts";
import { at, range, sum } from "../support/values.ts";
import type { Outline } from "./outline.ts";
import { isEditable, withoutMedia } from "./prune.ts";
import { shorten, shortenData } from "./shorten.ts";
import { fixedSize, partSize } from "./sizes.ts";

/** Results are clipped alone while each can keep this much. After that, calls and text give way too. */
const USEFUL_RESULT = 400;
const SMALLEST_PART = 32;

interface Candidate {
  item: number;
  index: number;
  part: Part;
  size: number;
}

/**
 * Brings the largest parts down to a common size. `excesses` are amounts to free, from the most wanted to the
 * least: the first that leaves each part something to show is taken, or else as much is freed as can be.
 */
export function planClip(outline: Outline, layout: Layout, excesses: readonly number[]): Edit[] {
  const all = candidates(outline, layout);
  const results = all.filter(({ part }) => part.type === "result");
  for (const excess of excesses) {
    if (excess <= 0) return [];
    const resultLevel = commonLevel(results, excess);
    if (resultLevel >= USEFUL_RESULT) return clipTo(results, resultLevel);
    const level = commonLevel(all, excess);
    if (level >= 2 * SMALLEST_PART) return clipTo(all, level);
  }
  return clipTo(all, SMALLEST_PART);
}

/** The size to which a round can be clipped while each of its parts still shows something. */
export function clippedSize(outline: Outline, { start, end }: Round): number {
  return sum(range(start, end), (item) => {
    const { parts, partTokens } = at(outline.entries, item);
    return sum(parts.entries(), ([index, part]) => {
      if (part.type === "reasoning" || fixedSize(outline, item) > 0) return 0;
      const size = at(partTokens, index);
      return isEditable(outline, item, part) ? Math.min(size, frameTokens(part) + 2 * SMALLEST_PART) : size;
    });
  });
}

function clipTo(parts: readonly Candidate[], level: number): Edit[] {
  return parts.flatMap(({ item, index, part, size }) => {
    if (size <= level) return [];
    const text = clip(part, item, level);
    return estimateTokens(text) < size ? { item, index, text } : [];
  });
}

function candidates(outline: Outline, layout: Layout): Candidate[] {
  return sentItems(layout, outline.entries.length).flatMap((item) => {
    if (item < outline.visibleFrom && item >= layout.cut) return [];
    const { parts, blocks } = at(outline.entries, item);
    return parts.flatMap((part, index) =>
      isEditable(outline, item, part) && !blocks[index] && layout.edits[item]?.[index] !== null
        ? { item, index, part, size: partSize(outline, layout, item, index) - frameTokens(part) }
        : [],
    );
  });
}

/** The highest size that frees `excess` when every larger part is brought down to it. */
function commonLevel(parts: readonly { size: number }[], excess: number): number {
  const sizes = parts.map(({ size }) => size).sort((one, other) => one - other);
  let allowed = sum(sizes, (size) => size) - excess;
  for (const [position, size] of sizes.entries()) {
    const level = allowed / (sizes.length - position);
    if (level < size) return Math.floor(level);
    allowed -= size;
  }
  return 0;
}

function clip(part: Part, item: number, tokens: number): string {
  const source = `item ${item}`;
  if (part.type === "text") return shorten(part.text, tokens, source);
  const media = mediaOf(part);
  if (media.length === 0) return shortenData(contentOf(part), tokens, source);
  return withoutMedia(
    shorten(contentOf(part), tokens - estimateTokens(withoutMedia("", media, item)), source),
    media,
    item,
  );
}
