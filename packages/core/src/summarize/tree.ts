import { sha256 } from "../support/hash.ts";
import type { Passage } from "./passages.ts";

/** How many summaries are merged at a time. */
export const FAN_IN = 4;

/** A stretch of the conversation that has one summary. Its key depends on its content alone. */
export type Node = { key: string; passages: readonly Passage[] } | { key: string; children: readonly Node[] };

export function keyOf(seed: string, passages: readonly Passage[]): string {
  return sha256([seed, ...passages.map(({ id }) => id)].join("\n"));
}

/**
 * Merges full groups only, like carries in a counter, and returns the roots oldest first.
 * New chunks never change an existing node, so a compaction pays only for what is new.
 */
export function buildForest(seed: string, chunks: readonly (readonly Passage[])[]): Node[] {
  let level: Node[] = chunks.map((passages) => ({ key: keyOf(seed, passages), passages }));
  let roots: Node[] = [];
  while (level.length > 0) {
    const full = level.length - (level.length % FAN_IN);
    roots = [...level.slice(full), ...roots];
    const parents: Node[] = [];
    for (let start = 0; start < full; start += FAN_IN) {
      const children = level.slice(start, start + FAN_IN);
      parents.push({ key: sha256(children.map(({ key }) => key).join("")), children });
    }
    level = parents;
  }
  return roots;
}
