import type { Checkpoint } from "../checkpoint/checkpoint.ts";

/** Where checkpoints and summaries live. Keys are 64 hex digits. Anything may be evicted at any time. */
export interface Store {
  /** The highest revision under the last of `keys` that has a checkpoint. */
  find(keys: readonly string[]): Promise<Checkpoint | undefined>;
  /** Stores the checkpoint unless its key already has that revision or a higher one. Resolves to the one in force. */
  put(checkpoint: Checkpoint): Promise<Checkpoint>;
  /** A summary stored earlier under this key. */
  getSummary(key: string): Promise<string | undefined>;
  /** Stores a summary, replacing any other under this key. */
  setSummary(key: string, summary: string): Promise<void>;
}
