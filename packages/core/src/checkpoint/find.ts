import type { Store, StoreCall } from "../contracts/store.ts";
import { CompactionError, isCompactionError } from "../errors.ts";
import type { History } from "../read/history.ts";
import { abortable } from "../support/abort.ts";
import { valueAt } from "../support/values.ts";
import { type Checkpoint, isIntact } from "./checkpoint.ts";

const MAX_LOOKUPS = 4;

/** The newest sound checkpoint for a prefix of the history. */
export async function findCheckpoint(
  store: Store,
  history: History<unknown, unknown>,
  { signal, warn }: StoreCall,
  prefixes: readonly string[] = history.keys,
): Promise<Checkpoint | undefined> {
  let keys = prefixes;
  for (let lookup = 0; lookup < MAX_LOOKUPS && keys.length > 0; lookup++) {
    const found: unknown = await useStore("read", () => store.find(keys, { signal, warn }), signal);
    if (found === undefined || found === null) return undefined;

    const filedAt = keys.lastIndexOf(String(valueAt(found, "key")));
    if (filedAt >= 0 && isIntact(found) && belongsTo(found, history)) return found;
    warn(
      "checkpoint-ignored",
      "A stored checkpoint is damaged or belongs to another history, and was ignored.",
    );
    keys = keys.slice(0, Math.max(filedAt, 0));
  }
  return undefined;
}

function belongsTo(
  { key, history: committed, layout }: Checkpoint,
  { keys }: History<unknown, unknown>,
): boolean {
  const length = keys.lastIndexOf(key) + 1;
  return key === committed.key
    ? keys[committed.length - 1] === key
    : layout.cut < length && length < committed.length;
}

/** Whether the checkpoint still keeps the promise. If not, the view is rebuilt from the history. */
export function isUsable(
  { layout }: Checkpoint,
  { pins, current, entries }: History<unknown, unknown>,
  nativeOrigin: string | undefined,
): boolean {
  if (layout.native && layout.native.origin !== nativeOrigin) return false;

  const kept = new Set(layout.kept);
  const isSent = (index: number): boolean => index >= layout.cut || kept.has(index);
  for (const pin of pins) if (!isSent(pin) || layout.edits[pin]) return false;
  const request = entries[current];
  if (!request) return true;
  const edits = layout.edits[current] ?? {};
  return isSent(current) && Object.keys(edits).every((index) => !request.isEssential(Number(index)));
}

export async function useStore<Value>(
  action: "read" | "written",
  operation: () => Promise<Value>,
  signal: AbortSignal | undefined,
): Promise<Value> {
  try {
    return await abortable(operation(), signal);
  } catch (cause) {
    signal?.throwIfAborted();
    if (isCompactionError(cause)) throw cause;
    throw new CompactionError("store-failed", `The store could not be ${action}.`, { cause });
  }
}
