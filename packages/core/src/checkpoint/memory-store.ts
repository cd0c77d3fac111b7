import { CompactionError } from "../types/errors.ts";
import type { Checkpoint, Store } from "../types/index.ts";
import { Lru, MEBIBYTE } from "../util/lru.ts";

export interface MemoryStoreOptions {
  /** The bound on checkpoints and summaries together. Default: 64 MiB. */
  maxBytes?: number | undefined;
}

/** The default store. Compactors that are given the same one share their work. */
export function memoryStore({ maxBytes = 64 * MEBIBYTE }: MemoryStoreOptions = {}): Store {
  if (typeof maxBytes !== "number" || !(maxBytes > 0)) {
    throw new CompactionError(
      "invalid-option",
      `Option "maxBytes" is ${String(maxBytes)}, but must be above 0.`,
    );
  }
  // They have separate bounds, so that a burst of summaries cannot evict the checkpoints in use.
  const checkpoints = new Lru<Checkpoint>(0.75 * maxBytes);
  const summaries = new Lru<string>(0.25 * maxBytes);

  return {
    async find(keys) {
      return checkpoints.findLast(keys);
    },
    async put(checkpoint) {
      const existing = checkpoints.get(checkpoint.key);
      if (existing && existing.revision >= checkpoint.revision) return existing;
      checkpoints.set(checkpoint.key, checkpoint, 2 * JSON.stringify(checkpoint).length);
      return checkpoint;
    },
    async getSummary(key) {
      return summaries.get(key);
    },
    async setSummary(key, summary) {
      summaries.set(key, structuredClone(summary), 2 * summary.length);
    },
  };
}
