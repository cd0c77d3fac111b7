import type { PartEdits } from "../contracts/format.ts";

export type Edits = Readonly<Record<number, PartEdits>>;

/** How a view is made from a history. Numbers are indexes into the history. */
export interface Layout {
  /** Where the tail starts. */
  cut: number;
  /** The items of the head that are still sent, in the order they are sent. */
  kept: readonly number[];
  edits: Edits;
  /** Reasoning before this item is left out. */
  stripBefore: number;
  /** The summary and the digest, rendered. */
  record?: string | undefined;
  /** The host's notes, rendered. */
  notes?: string | undefined;
  /** How many of the history's items are sent ahead of the record and the notes. */
  blocksAt: number;
  /** The provider's own compaction of the head. */
  native?: { origin: string; items: readonly unknown[] } | undefined;
  /** The summary within the record, for a later cut that cannot get a new one. */
  summary?: string | undefined;
  /** What the caller asked every summary to pay attention to. */
  instructions?: string | undefined;
  /** Where summarized heads have ended. Chunks end there too, so that no item is summarized twice. */
  summarizedCuts: readonly number[];
}

/** The history as it is. */
export const WHOLE: Layout = { cut: 0, kept: [], edits: {}, stripBefore: 0, blocksAt: 0, summarizedCuts: [] };

export interface Edit {
  item: number;
  index: number;
  text: string | null;
}

export function withEdits(layout: Layout, changes: readonly Edit[]): Layout {
  if (changes.length === 0) return layout;
  const edits: Record<number, PartEdits> = { ...layout.edits };
  for (const [item, own] of Map.groupBy(changes, (change) => change.item)) {
    edits[item] = { ...edits[item], ...Object.fromEntries(own.map(({ index, text }) => [index, text])) };
  }
  return { ...layout, edits };
}

/** The indexes of the items that are sent, in order. */
export function sentItems({ kept, cut }: Layout, length: number): number[] {
  const indexes = [...kept];
  for (let index = cut; index < length; index++) indexes.push(index);
  return indexes;
}
