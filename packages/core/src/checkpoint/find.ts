import { keysWithAnchors } from "../history/anchors.ts";
import type { History } from "../history/reader.ts";
import type { Checkpoint, Store, StoreCall } from "../types/index.ts";
import { valueAt } from "../util/values.ts";
import { callStore, isIntact } from "./checkpoint.ts";
import { Comparison } from "./outline.ts";
import { findLoss, type Loss, rebase } from "./rebase.ts";

const MAX_LOOKUPS = 4;

/** What the store has for a history. */
export interface Found {
  checkpoint?: Checkpoint | undefined;
  /** Set if a newer checkpoint of this conversation no longer holds. */
  loss?: Loss | undefined;
}

/**
 * The newest checkpoint that holds for the history, even if the history has changed since in ways that do not matter.
 */
export async function findCheckpoint(store: Store, history: History, call: StoreCall): Promise<Found> {
  const first = await findLast(store, history.keys, call, keysWithAnchors(history.keys, history.anchors));
  const outline = first?.history.outline;
  let exact = outline ? await findLast(store, history.keys, call) : first;
  if (history.legacyKeys) exact = newer(exact, await findLast(store, history.legacyKeys, call));
  if (!first || !outline || outline.checkpoint === exact?.id) return { checkpoint: exact };

  const { key } = first.history;
  const target: unknown = await callStore("read", () => store.find([key], call), call.signal);
  if (!isIntact(target) || target.id !== outline.checkpoint) return { checkpoint: exact };
  // Comparing reads the whole history, and an earlier checkpoint of a shorter one cannot win.
  if (exact && target.revision < exact.revision && target.history.length < exact.history.length)
    return { checkpoint: exact };
  const comparison = new Comparison(outline.items, history.entries);
  const rebased = rebase(target, history, comparison);
  if (rebased) return { checkpoint: newer(exact, rebased) };
  const isNewer = target.revision > (exact?.revision ?? 0);
  return { checkpoint: exact, loss: isNewer ? findLoss(target, history, outline, comparison) : undefined };
}

function newer(one: Checkpoint | undefined, other: Checkpoint | undefined): Checkpoint | undefined {
  if (!one || !other) return one ?? other;
  return (other.history.length - one.history.length || other.revision - one.revision) > 0 ? other : one;
}

/** The last of `wanted` that has an outline, or an intact checkpoint of the history that has these keys. */
export async function findLast(
  store: Store,
  historyKeys: readonly string[],
  { signal, warn }: StoreCall,
  wanted: readonly string[] = historyKeys,
): Promise<Checkpoint | undefined> {
  let keys = wanted;
  for (let lookup = 0; lookup < MAX_LOOKUPS && keys.length > 0; lookup++) {
    const found: unknown = await callStore("read", () => store.find(keys, { signal, warn }), signal);
    if (found === undefined || found === null) return undefined;

    const storedAt = keys.lastIndexOf(String(valueAt(found, "key")));
    if (storedAt >= 0 && isIntact(found) && belongsTo(found, historyKeys)) return found;
    warn(
      "checkpoint-ignored",
      "A stored checkpoint is damaged or belongs to another history, and was ignored.",
    );
    keys = keys.slice(0, Math.max(storedAt, 0));
  }
  return undefined;
}

function belongsTo({ key, history: committed, layout }: Checkpoint, keys: readonly string[]): boolean {
  const length = keys.lastIndexOf(key) + 1;
  if (committed.outline) return length === 0;
  return key === committed.key
    ? keys[committed.length - 1] === key
    : layout.cut < length && length < committed.length;
}
