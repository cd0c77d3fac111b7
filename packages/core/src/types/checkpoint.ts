import type { PartEdits } from "./format.ts";

/** The stored outcome of one compaction. It is plain JSON, and a store need only read its first three members. */
export interface Checkpoint {
  version: 1;
  /** The key of the history that it is stored under. */
  key: string;
  /** Rises with each compaction of a conversation. */
  revision: number;
  /** The key and the number of items of the history at commit. */
  history: { key: string; length: number; outline?: Outline | undefined };
  layout: Layout;
  /** A hash of `history` and `layout`. It identifies the view and reveals damage. */
  id: string;
}

/**
 * Leads a history that has changed to its checkpoint. It is stored under an anchor, as a checkpoint that changes
 * nothing.
 */
export interface Outline {
  /** The id of the checkpoint that is stored under `history.key`. */
  checkpoint: string;
  /** The index of the item that the anchor ends with. */
  anchor: number;
  /** Hashes of what each item says. They hold no conversation text. */
  items: string;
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
  native?: { origin: string; items: readonly unknown[]; holdsTools?: boolean | undefined } | undefined;
  /** The summary within the record, for a later cut that cannot get a new one. */
  summary?: string | undefined;
  /** What the caller asked every summary to pay attention to. */
  instructions?: string | undefined;
  /** Where summarized heads have ended. Chunks end there too, so that no item is summarized twice. */
  summarizedCuts: readonly number[];
  /** The version of the text that a view gets beside what is stored. Without it, that is the first release's. */
  wording?: 2 | undefined;
  /** With `autoRecall`, the first item that may get passages, and how many tokens each turn's passages may take. */
  recall?: { from: number; tokens: number } | undefined;
  /** Hashes of the system items that were left out for lack of room. */
  droppedSystem?: readonly string[] | undefined;
  /** A hash of the request that the notes were read for, without its conversation. */
  notesFor?: string | undefined;
  /** Rises when the conversation loses a checkpoint because earlier items changed, and falls when one lasts. */
  instability?: number | undefined;
  /** The learned limits that the view was made to fit, and the time until which other processes may trust them. */
  lowered?: { model: string | undefined; limits: LearnedSizes; until: number } | undefined;
  /** The learned limits that this view has just outgrown. They hold again if its first request fails. */
  grewFrom?: LearnedSizes | undefined;
}

/** What replies and errors have shown about the size of prompt that a model takes. */
export interface LearnedSizes extends Partial<Load> {
  /** The window that an error stated. */
  window?: number | undefined;
  /** The size at which the server has been seen to cut prompts silently. */
  truncatedAt?: number | undefined;
  /** The smallest estimate that was rejected where no stated window explains it. */
  rejectedEstimate?: number | undefined;
}

/** The size of a request in the units that a provider may cap, other than tokens. */
export interface Load {
  /** The whole body. */
  bytes: number;
  items: number;
  mediaCount: number;
  /** The bytes of the largest piece of media. */
  largestMedia: number;
}
