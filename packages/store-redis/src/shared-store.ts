import type { Store, StoreCall } from "@contextfold/core";
import type { Connection } from "./connection.ts";
import { decodeCheckpoint, decodeSummary, encodeCheckpoint, encodeSummary, nameOf } from "./format.ts";
import { FIND, GET_SUMMARY, LEASE, PUT, SET_SUMMARY } from "./scripts.ts";

export type SharedStore = Required<Omit<Store, "archive">>;

const NEWEST_KEYS = 500;
/** Keeps each script to milliseconds, and within the 8,000 values that Lua can unpack. */
const BATCH_KEYS = 4000;

/** The store as Redis holds it. It throws when Redis is down. */
export function sharedStore(connection: Connection, prefix: string, ttlMs: number | false): SharedStore {
  const ttl = String(ttlMs || 0);
  const run = async (script: string, name: string, values: string[], call?: StoreCall): Promise<unknown> =>
    (await connection.run(script, [[name]], values, call))[0];

  return {
    async find(keys, call) {
      for (const trip of tripsFor(keys)) {
        const batches = trip.map((batch) => batch.map((key) => nameOf(prefix, "checkpoint", key)));
        const replies = (await connection.run(FIND, batches, [ttl], call)) as [number, string?][];
        for (const [damaged, json] of replies) {
          if (damaged > 0)
            call?.warn("checkpoint-ignored", "A checkpoint in Redis is damaged, and was ignored.");
          if (json) return decodeCheckpoint(json);
        }
      }
      return undefined;
    },

    async put(checkpoint, call) {
      const values = [ttl, String(checkpoint.revision), encodeCheckpoint(checkpoint)];
      const winner = await run(PUT, nameOf(prefix, "checkpoint", checkpoint.key), values, call);
      return decodeCheckpoint(winner) ?? checkpoint;
    },

    async getSummary(key, call) {
      const value = await run(GET_SUMMARY, nameOf(prefix, "summary", key), [ttl], call);
      if (value === null) return undefined;
      const summary = decodeSummary(value);
      if (summary === undefined)
        call?.warn("summary-ignored", "A summary in Redis is damaged, and was ignored.");
      return summary;
    },

    async setSummary(key, summary, call) {
      await run(SET_SUMMARY, nameOf(prefix, "summary", key), [ttl, encodeSummary(summary)], call);
    },

    async lease(key, holder, ms, call) {
      return (await run(LEASE, nameOf(prefix, "lease", key), [String(Math.ceil(ms)), holder], call)) === 1;
    },
  };
}

/** Batches of keys, newest first, for at most three round trips: the likely keys, one batch more, and the rest. */
function* tripsFor(keys: readonly string[]): Generator<string[][]> {
  let end = keys.length;
  const take = (count: number): string[] => {
    const batch = keys.slice(Math.max(0, end - count), end);
    end -= batch.length;
    return batch;
  };
  if (end > 0) yield [take(NEWEST_KEYS)];
  if (end > 0) yield [take(BATCH_KEYS)];
  if (end > 0) yield Array.from({ length: Math.ceil(end / BATCH_KEYS) }, () => take(BATCH_KEYS));
}
