import { CompactionError } from "../types/errors.ts";
import type { Checkpoint, Store } from "../types/index.ts";
import { Lru, MEBIBYTE } from "../util/lru.ts";

export interface MemoryStoreOptions {
  /** The bound on checkpoints and summaries together. Default: 64 MiB. */
  maxBytes?: number | undefined;
}

/** A conversation that comes back within this time of its eviction was still in use. */
const LIVE_MS = 60 * 60 * 1000;

/** A store within the process. Compactors that are given the same one share their work. */
export function memoryStore({ maxBytes = 64 * MEBIBYTE }: MemoryStoreOptions = {}): Store {
  if (typeof maxBytes !== "number" || !(maxBytes > 0)) {
    throw new CompactionError(
      "invalid-option",
      `Option "maxBytes" is ${String(maxBytes)}, but must be above 0.`,
    );
  }
  const evicted = new Lru<string>(MEBIBYTE);
  // Checkpoints and summaries have separate bounds, so that a burst of summaries cannot evict the checkpoints in use.
  const checkpoints = new Lru<Checkpoint>(0.75 * maxBytes, (key, { id, history }) => {
    if (!history.outline) evicted.set(key, id, 128, LIVE_MS);
  });
  const summaries = new Lru<string>(0.25 * maxBytes);

  return {
    async find(keys, call) {
      const found = checkpoints.findLast(keys);
      const lost = evicted.isEmpty
        ? undefined
        : evicted.findLast(keys.slice(found ? keys.lastIndexOf(found.key) + 1 : 0));
      if (lost && lost !== found?.id)
        call?.warn(
          "store-full",
          'The memory store has evicted the checkpoint of a conversation that is still in use, so its work is done again. Pass a "store" with more room, such as memoryStore({ maxBytes }).',
        );
      return found;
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

/** A conversation that has gone through this many default stores in a row gets a new one for each request. */
const MAX_STORES = 4;
/** How many keys back the previous request is looked for. One turn rarely adds more. */
const REACH = 8;

/** For the newest checkpoints in all default stores, how many stores their conversation had gone through. */
const storesUsed = new Lru<number>(MEBIBYTE);

/** The store of a compactor that was given none. It warns if the compactor seems to live for only one request. */
export function defaultStore(): Store {
  const store = memoryStore();
  let earlierStores: number | undefined;
  let isFirstCheckpoint = true;
  return {
    ...store,
    async find(keys, call) {
      if (earlierStores === undefined) {
        earlierStores = storesUsed.findLast(keys.slice(-REACH, -1)) ?? 0;
        if (earlierStores === MAX_STORES)
          call?.warn(
            "store-not-shared",
            'Each request of this conversation has a new wrapper or compactor, so it is compacted anew each time. Create one and keep it, or give them all the same "store".',
          );
      }
      return store.find(keys, call);
    },
    put(checkpoint, call) {
      if (isFirstCheckpoint) storesUsed.set(checkpoint.key, (earlierStores ?? 0) + 1, 8, LIVE_MS);
      isFirstCheckpoint = false;
      return store.put(checkpoint, call);
    },
  };
}
