import type { Store, StoreCall } from "@contextfold/core";
import { archiver } from "./archive/archiver.ts";
import { findCheckpoint, putCheckpoint } from "./cache/checkpoints.ts";
import { getSummary, setSummary } from "./cache/summaries.ts";
import { Sweeper } from "./cache/sweeper.ts";
import { explain } from "./disk/failure.ts";
import { pathsIn } from "./disk/paths.ts";
import { MEBIBYTE } from "./disk/read.ts";
import { checkDirAnd, type FileStoreOptions, STORE_RULES } from "./options.ts";

/** A store in a folder, which any number of processes can share. Nothing is read or written until it is used. */
export function fileStore(options: FileStoreOptions): Store {
  checkDirAnd(STORE_RULES, options);
  const { dir, maxAgeMs = Infinity, maxBytes = 1024 * MEBIBYTE, archive } = options;
  const paths = pathsIn(dir);
  const cache = { paths, maxAgeMs, sweeper: new Sweeper(paths, { maxAgeMs, maxBytes }) };
  const failed =
    (action: "read" | "written", call: StoreCall | undefined) =>
    (error: unknown): never => {
      call?.signal?.throwIfAborted();
      throw explain(`The store in ${paths.root} could not be ${action}`, error);
    };

  const store: Store = {
    find: (keys, call) => findCheckpoint(cache, keys, call).catch(failed("read", call)),
    put: (checkpoint, call) => putCheckpoint(cache, checkpoint, call).catch(failed("written", call)),
    getSummary: (key, call) => getSummary(cache, key, call).catch(failed("read", call)),
    setSummary: (key, summary, call) => setSummary(cache, key, summary, call).catch(failed("written", call)),
  };
  return archive ? { ...store, archive: archiver(paths, archive === true ? {} : archive) } : store;
}
