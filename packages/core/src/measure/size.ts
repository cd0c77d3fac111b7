import type { Entry } from "../read/entry.ts";
import { at, sum } from "../support/values.ts";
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

/** One in so many of the entries beyond `enough` is estimated. A prime, so that it does not keep to one role. */
const SAMPLE = 23;

/** As `tokensOf` up to `enough`. Older entries are sized by their length and a sample, which is many times faster. */
export function roughTokensOf(entries: readonly Entry[], enough: number): number {
  const first = firstVisible(entries);
  const near = { tokens: 0, characters: 0 };
  const sample = { tokens: 0, characters: 0 };
  let priced = 0;
  let skipped = 0;
  for (let index = entries.length - 1; index >= first; index--) {
    const entry = at(entries, index);
    priced += entry.pricedTokens;
    const measured = near.tokens <= enough ? near : index % SAMPLE === 0 ? sample : undefined;
    if (measured) {
      measured.tokens += entry.tokens - entry.pricedTokens;
      measured.characters += entry.characters;
    } else skipped += entry.characters;
  }
  const density =
    (near.tokens / SAMPLE + sample.tokens) / Math.max(near.characters / SAMPLE + sample.characters, 1);
  return priced + near.tokens + sample.tokens + Math.round(skipped * density);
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
