import type { Entry } from "../read/entry.ts";
import { sum } from "../support/values.ts";
import { mediaOf } from "./parts.ts";

/** The index of the first entry that the provider reads, which is 0 unless its own compaction hides the rest. */
export function firstVisible(entries: readonly Entry[]): number {
  return Math.max(
    entries.findLastIndex((entry) => entry.supersedes),
    0,
  );
}

export function visible<Item>(entries: readonly Entry<Item>[]): readonly Entry<Item>[] {
  const first = firstVisible(entries);
  return first === 0 ? entries : entries.slice(first);
}

export function tokensOf(entries: readonly Entry[]): number {
  return sum(visible(entries), (entry) => entry.tokens);
}

export function reasoningTokens(entry: Entry): number {
  return sum(entry.parts, (part) => (part.type === "reasoning" ? part.tokens : 0));
}

/** The reasoning of turns that the user has closed by speaking again. */
export function pastReasoningTokens(entries: readonly Entry[]): number {
  const current = entries.findLastIndex((entry) => entry.isRequest);
  return sum(visible(entries.slice(0, Math.max(current, 0))), reasoningTokens);
}

export interface MediaLoad {
  bytes: number;
  count: number;
}

export function mediaLoad(entries: readonly Entry[]): MediaLoad {
  const load = { bytes: 0, count: 0 };
  for (const { mediaCount, parts } of entries) {
    load.count += mediaCount;
    if (mediaCount > 0) load.bytes += sum(parts.flatMap(mediaOf), (media) => media.bytes);
  }
  return load;
}
