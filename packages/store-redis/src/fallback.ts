import { type Checkpoint, CompactionError, type Store, type StoreCall } from "@contextfold/core";
import { Backlog } from "./backlog.ts";
import { createMemory } from "./memory.ts";
import type { SharedStore } from "./shared-store.ts";

const DOWN = Symbol("down");

/** Remembers what passes through, goes on from that while Redis is down, and then hands Redis what it missed. */
export function withMemory(shared: SharedStore): Store {
  const memory = createMemory();
  const backlog = new Backlog();

  async function attempt<Value>(operation: Promise<Value>, call?: StoreCall): Promise<Value | typeof DOWN> {
    try {
      const value = await operation;
      void backlog.send();
      return value;
    } catch (error) {
      call?.signal?.throwIfAborted();
      if (!(error instanceof CompactionError)) throw error;
      call?.warn("store-failed", `${error.message} This worker goes on from its own memory.`);
      return DOWN;
    }
  }

  async function put(checkpoint: Checkpoint, call?: StoreCall): Promise<Checkpoint> {
    const winner = await attempt(shared.put(checkpoint, call), call);
    if (winner !== DOWN) {
      await memory.adopt(winner);
      return winner;
    }
    const ours = await memory.put(checkpoint);
    backlog.add(`checkpoint ${ours.key}`, resendCheckpoint(ours.key));
    return ours;
  }

  const resendCheckpoint = (key: string) => async (): Promise<void> => {
    const checkpoint = await memory.find([key]);
    if (checkpoint) await memory.adopt(await shared.put(checkpoint));
  };
  const resendSummary = (key: string) => async (): Promise<void> => {
    const summary = await memory.getSummary(key);
    if (summary !== undefined) await shared.setSummary(key, summary);
  };

  return {
    put,

    async find(keys, call) {
      const theirs = await attempt(shared.find(keys, call), call);
      const ours = await memory.find(keys);
      if (theirs === DOWN) return ours;
      // Redis has missed it, or has come back empty.
      if (ours && (!theirs || isNewer(ours, theirs, keys))) return put(ours, call);
      if (theirs) await memory.adopt(theirs);
      return theirs;
    },

    async getSummary(key, call) {
      const theirs = await attempt(shared.getSummary(key, call), call);
      if (theirs === DOWN || theirs === undefined) return memory.getSummary(key);
      await memory.setSummary(key, theirs);
      return theirs;
    },

    async setSummary(key, summary, call) {
      await memory.setSummary(key, summary);
      if ((await attempt(shared.setSummary(key, summary, call), call)) === DOWN)
        backlog.add(`summary ${key}`, resendSummary(key));
    },

    // A worker on its own has nobody to wait for.
    lease: async (key, holder, ms, call) =>
      (await attempt(shared.lease(key, holder, ms, call), call)) !== false,
  };
}

function isNewer(ours: Checkpoint, theirs: Checkpoint, keys: readonly string[]): boolean {
  if (ours.key === theirs.key) return ours.revision > theirs.revision;
  return keys.lastIndexOf(ours.key) > keys.lastIndexOf(theirs.key);
}
