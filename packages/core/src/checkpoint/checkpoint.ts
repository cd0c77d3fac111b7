import type { Layout } from "../project/layout.ts";
import { fingerprint } from "../support/hash.ts";
import { isRecord } from "../support/values.ts";

/** The stored outcome of one compaction. It is plain JSON, and a store need only read its first three members. */
export interface Checkpoint {
  version: 1;
  /** The history that it is filed under. */
  key: string;
  /** Rises with each compaction of a conversation. */
  revision: number;
  /** The key and the number of items of the history at commit. */
  history: { key: string; length: number };
  layout: Layout;
  /** A hash of `history` and `layout`, which names the view and exposes damage. */
  id: string;
}

export function createCheckpoint(
  history: Checkpoint["history"],
  layout: Layout,
  revision: number,
): Checkpoint {
  // A deep copy: slices of the caller's strings would keep the whole of those strings alive in a store.
  const content: Pick<Checkpoint, "history" | "layout"> = JSON.parse(JSON.stringify({ history, layout }));
  return { version: 1, key: history.key, revision, ...content, id: fingerprint(content) };
}

const verified = new WeakSet<object>();

/** Whether what a store returned is a checkpoint as this version wrote it. */
export function isIntact(stored: unknown): stored is Checkpoint {
  if (!isRecord(stored)) return false;
  if (verified.has(stored)) return true;
  const { version, revision, history, layout, id } = stored;
  if (version !== 1 || !Number.isSafeInteger(revision) || id !== fingerprint({ history, layout }))
    return false;
  verified.add(stored);
  return true;
}
