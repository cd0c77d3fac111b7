import { type Checkpoint, memoryStore, type Store } from "@contextfold/core";

export interface Memory extends Omit<Store, "lease" | "archive"> {
  /** Like `put`, but also replaces an equal revision: between two of those, Redis has the last word. */
  adopt(checkpoint: Checkpoint): Promise<void>;
}

/** Filed under a serial number, which always rises, with the true revision beside it. */
type Filed = Checkpoint & { trueRevision: number };

/** What one worker has read and written, within the bounds of the default store. */
export function createMemory(): Memory {
  const store = memoryStore();
  let serial = 0;
  let lastWrite: Promise<unknown> = Promise.resolve();

  async function find(keys: readonly string[]): Promise<Checkpoint | undefined> {
    const filed = (await store.find(keys)) as Filed | undefined;
    if (!filed) return undefined;
    const { trueRevision, ...checkpoint } = filed;
    return { ...checkpoint, revision: trueRevision };
  }

  /** Writes take turns, so that nothing comes between looking and writing. */
  function write(checkpoint: Checkpoint, stays: (known: Checkpoint) => boolean): Promise<Checkpoint> {
    const written = lastWrite.then(async () => {
      const known = await find([checkpoint.key]);
      if (known && stays(known)) return known;
      const filed: Filed = { ...checkpoint, revision: ++serial, trueRevision: checkpoint.revision };
      await store.put(filed);
      return checkpoint;
    });
    lastWrite = written.catch(() => {});
    return written;
  }

  return {
    find,
    put: (checkpoint) => write(checkpoint, ({ revision }) => revision >= checkpoint.revision),
    async adopt(theirs) {
      await write(
        theirs,
        ({ revision, id }) =>
          revision > theirs.revision || (revision === theirs.revision && id === theirs.id),
      );
    },
    getSummary: store.getSummary,
    setSummary: store.setSummary,
  };
}
