import { join, resolve, sep } from "node:path";
import { failure } from "./failure.ts";

/** The folders of a store. */
export type Paths = Readonly<
  Record<"root" | "checkpoints" | "summaries" | "archive" | "index" | "drafts" | "locks" | "swept", string>
>;

export const KEY: RegExp = /^[0-9a-f]{64}$/;
export const SHARD: RegExp = /^[0-9a-f]{2}$/;
/** A key's folder holds files numbered in the order they were stored. The last sound one is in force. */
export const SLOT: RegExp = /^[1-9]\d{0,14}\.json$/;

export function pathsIn(dir: string): Paths {
  const root = resolve(dir);
  return {
    root,
    checkpoints: join(root, "checkpoints"),
    summaries: join(root, "summaries"),
    archive: join(root, "archive"),
    index: join(root, ".contextfold", "index"),
    drafts: join(root, ".contextfold", "drafts"),
    locks: join(root, ".contextfold", "locks"),
    swept: join(root, ".contextfold", "swept"),
  };
}

/** The only way from a key to a path. Shards keep each folder small. */
export function pathOfKey(folder: string, key: string): string {
  if (typeof key !== "string" || !KEY.test(key)) throw failure("A key must be 64 lower-case hex digits.");
  return folder + sep + key.slice(0, 2) + sep + key;
}
