import type { PartEdits } from "./format.ts";

/** The stored outcome of one compaction. It is plain JSON, and a store need only read its first three members. */
export interface Checkpoint {
  version: 1;
  /** The key of the history that it is stored under. */
  key: string;
  /** Rises with each compaction of a conversation. */
  revision: number;
  /** The key and the number of items of the history at commit. */
  history: { key: string; length: number };
  layout: Layout;
  /** A hash of `history` and `layout`. It identifies the view and reveals damage. */
  id: string;
}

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
