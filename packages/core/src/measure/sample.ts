import type { Entry } from "../read/entry.ts";
import { tokensOf, visible } from "./size.ts";

const SAMPLES = 48;
/** Text of this many times the ceiling is too much by any tokenizer, and whatever the error of the sample. */
const FAR_ABOVE = 4;

/** By list, because one compaction asks about its history several times. */
const sampled = new WeakMap<readonly Entry[], { text: number; priced: number }>();

/** As `tokensOf`, unless the entries are far above the ceiling. Those are never sent, so a sample will do. */
export function roughTokensOf(entries: readonly Entry[], ceiling: number): number {
  return sampleIfFarAbove(entries, ceiling) ?? tokensOf(entries);
}

export function sampleIfFarAbove(entries: readonly Entry[], ceiling: number): number | undefined {
  if (entries.length <= 2 * SAMPLES) return undefined;
  const size = sampled.get(entries) ?? sample(visible(entries));
  sampled.set(entries, size);
  return size.text > FAR_ABOVE * ceiling ? size.text + size.priced : undefined;
}

/** Takes the density of the text at even intervals, so that no long entry is missed. */
function sample(entries: readonly Entry[]): { text: number; priced: number } {
  let characters = 0;
  let priced = 0;
  for (const entry of entries) {
    characters += entry.characters;
    priced += entry.pricedTokens;
  }
  const interval = Math.ceil((characters + 1) / SAMPLES);
  let text = 0;
  let position = interval >> 1;
  for (const entry of entries) {
    position += entry.characters;
    if (position < interval) continue;
    text +=
      (Math.floor(position / interval) * interval * (entry.tokens - entry.pricedTokens)) / entry.characters;
    position %= interval;
  }
  return { text: Math.round(text), priced };
}
