/** Wherever a conversation is named, its `id` will do as well. One that is not there throws `not-archived`. */
export interface Archive {
  /** The most recently changed first. A log that cannot be read gets a warning in place of an entry. */
  list(): Promise<{ conversations: ArchivedConversation[]; warnings: string[] }>;
  /** Reads a conversation back. A log above `maxBytes`, by default 1 GiB, is refused unread. */
  load(name: string, options?: { maxBytes?: number | undefined }): Promise<LoadedConversation>;
  /** Removes a conversation's log, pages and checkpoints. Cached summaries stay. */
  delete(name: string): Promise<void>;
}

export interface ArchivedConversation {
  /** The name of its folder, which ends in its `id`. */
  name: string;
  id: string;
  /** The absolute path of its folder. */
  path: string;
  /** The first line of its first request. */
  title: string;
  /** The name of the items' format. */
  format: string;
  namespace: string | undefined;
  /** In ISO 8601, as is `updatedAt`. */
  createdAt: string;
  updatedAt: string;
  itemCount: number;
  compactionCount: number;
  /** The size of its log. */
  bytes: number;
}

export interface LoadedConversation extends ArchivedConversation {
  /** The history as it last stood, in its own format. */
  items: unknown[];
  compactions: ArchivedCompaction[];
  /** What was skipped, and why. */
  warnings: string[];
}

export interface ArchivedCompaction {
  /** The checkpoint's id, as in `report.checkpoint`. */
  checkpoint: string;
  revision: number;
  /** The number of items that the history had. */
  length: number;
  /** The index of the first item of the tail. */
  cut: number;
  summary: string | undefined;
  /** When it was logged, in ISO 8601. */
  time: string;
}
