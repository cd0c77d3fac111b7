import type { Checkpoint } from "./checkpoint.ts";
import type { Description } from "./parts.ts";
import type { Warn } from "./report.ts";

/** Where checkpoints and summaries live. Keys are 64 hex digits. Anything may be evicted at any time. */
export interface Store {
  /** The highest revision under the last of `keys` that has a checkpoint. */
  find(keys: readonly string[], call?: StoreCall): Promise<Checkpoint | undefined>;
  /** Stores the checkpoint unless its key already has that revision or a higher one. Resolves to the one in force. */
  put(checkpoint: Checkpoint, call?: StoreCall): Promise<Checkpoint>;
  /** The text stored earlier under this key. It carries its own checksum. */
  getSummary(key: string, call?: StoreCall): Promise<string | undefined>;
  /** Stores a summary, replacing any other under this key. */
  setSummary(key: string, summary: string, call?: StoreCall): Promise<void>;
  /**
   * Gives `holder` the key for the next `ms`, unless another holder still has it, and resolves to whether it did.
   * A holder renews its lease by asking again, and gives it up by asking for 0 ms.
   */
  lease?(key: string, holder: string, ms: number, call?: StoreCall): Promise<boolean>;
  /** Called for every request, and again after a compaction. May resolve to a note for the compacted view. */
  archive?(conversation: Conversation, call?: StoreCall): Promise<string | undefined>;
}

/** The request on whose behalf a store is used. */
export interface StoreCall {
  /** Once it fires, nobody is waiting for the answer. */
  signal?: AbortSignal | undefined;
  /** Adds a warning to the request's report. The message must hold no conversation text. */
  warn: Warn;
}

/** A whole history, as an archive sees it. */
export interface Conversation {
  /** The name of the items' format. */
  format: string;
  namespace: string | undefined;
  /** The caller's items, after any `redact`, each with its description and a hash of its content. */
  entries: readonly (Description & { item: unknown; hash: string; isRequest: boolean })[];
  /** `keys[n]` addresses the first `n + 1` items. It does not depend on what system items say. */
  keys: readonly string[];
  /** The checkpoint behind the view, if there is one. */
  checkpoint: Checkpoint | undefined;
}
