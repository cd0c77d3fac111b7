import { access, constants, mkdir } from "node:fs/promises";
import type { Checkpoint, Store } from "@contextfold/core";
import { valueAt } from "@contextfold/core/adapter";
import { fileStore } from "@contextfold/store-file";
import { Failure, reasonOf } from "./failure.ts";

/** The store of one run of `compact`. */
export interface RunStore {
  dir: string;
  store: Store;
  /** The checkpoint that an earlier run left for this conversation, once it has been looked for. */
  found: Checkpoint | undefined;
  /** Core only warns of a failed write, since the next request would retry it. A command has no next request. */
  archiveFailure?: Failure;
}

/** A folder that cannot be written must show before a summary is paid for. */
export async function openStore(dir: string, wantsSummary: boolean): Promise<RunStore> {
  try {
    await mkdir(dir, { recursive: true, mode: 0o700 });
    await access(dir, constants.W_OK);
  } catch (error) {
    const reason = valueAt(error, "code") === "EEXIST" ? "it is not a folder" : reasonOf(error);
    throw new Failure(`cannot write the store ${dir}: ${reason}`);
  }

  const files = fileStore({ dir, archive: true });
  // If a summary is asked for, a checkpoint that holds only a digest is not reused.
  const willDo = ({ layout }: Checkpoint): boolean => !wantsSummary || layout.cut === 0 || !!layout.summary;
  const run: RunStore = {
    dir,
    found: undefined,
    store: {
      ...files,
      async find(keys, call) {
        const checkpoint = await files.find(keys, call);
        run.found = checkpoint && willDo(checkpoint) ? checkpoint : undefined;
        return run.found;
      },
      async put(checkpoint, call) {
        const winner = await files.put(checkpoint, call);
        if (winner.id === checkpoint.id || willDo(winner)) return winner;
        return files.put({ ...checkpoint, revision: winner.revision + 1 }, call);
      },
      archive: async (conversation, call) =>
        files.archive?.(conversation, call).catch((error: unknown) => {
          run.archiveFailure ??= new Failure(reasonOf(error));
          throw error;
        }),
    },
  };
  return run;
}
