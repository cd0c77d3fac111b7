import { keysWithAnchors } from "../history/anchors.ts";
import type { IndexedHistory } from "../history/indexed.ts";
import type { History } from "../history/reader.ts";
import { systemHash } from "../history/system-items.ts";
import { CompactionError, isCompactionError } from "../types/errors.ts";
import type { Checkpoint, Layout, Store, StoreCall } from "../types/index.ts";
import { abortable } from "../util/abort.ts";
import { fingerprint } from "../util/hash.ts";
import { asCount, at, isRecord, valueAt } from "../util/values.ts";
import { IDENTITY_LAYOUT } from "../view/layout.ts";
import { Comparison, writeOutline } from "./outline.ts";
import type { Loss } from "./rebase.ts";
import { findLoss, rebase, shortestHistory } from "./rebase.ts";

function createCheckpoint(history: Checkpoint["history"], layout: Layout, revision: number): Checkpoint {
  // This is a deep copy, because a slice of a caller's string would keep the whole string alive in the store.
  const content: Pick<Checkpoint, "history" | "layout"> = JSON.parse(JSON.stringify({ history, layout }));
  return { version: 1, key: history.key, revision, ...content, id: fingerprint(content) };
}

const verified = new WeakSet<object>();

/** Whether what a store returned is a checkpoint as this version wrote it. */
function isIntact(stored: unknown): stored is Checkpoint {
  if (!isRecord(stored)) return false;
  if (verified.has(stored)) return true;
  const { version, revision, history, layout, id } = stored;
  if (version !== 1 || !Number.isSafeInteger(revision) || id !== fingerprint({ history, layout }))
    return false;
  verified.add(stored);
  return true;
}

const MAX_LOOKUPS = 4;

/** What the store has for a history. */
export interface Found {
  checkpoint?: Checkpoint | undefined;
  /** Set if a newer checkpoint of this conversation no longer holds. */
  loss?: Loss | undefined;
}

/** The newest checkpoint that holds for the history, even if the history has changed since in ways that do not matter. */
export async function findCheckpoint(store: Store, history: History, call: StoreCall): Promise<Found> {
  const first = await findLast(store, history.keys, call, keysWithAnchors(history));
  const outline = first?.history.outline;
  let exact = outline ? await findLast(store, history.keys, call) : first;
  if (history.legacyKeys) exact = newer(exact, await findLast(store, history.legacyKeys, call));
  if (!first || !outline || outline.checkpoint === exact?.id) return { checkpoint: exact };

  const { key } = first.history;
  const target: unknown = await callStore("read", () => store.find([key], call), call.signal);
  if (!isIntact(target) || target.id !== outline.checkpoint) return { checkpoint: exact };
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

/** Whether the history holds all that the checkpoint was made for. */
export function extendsExactly({ key, history: committed }: Checkpoint, { keys }: History): boolean {
  return keys[committed.length - 1] === key;
}

/** Whether the model has spoken since the checkpoint. The last item at that time may have been a temporary message. */
export function hasTurnSince({ history: committed }: Checkpoint, { lastModelItem }: History): boolean {
  return lastModelItem >= committed.length - 1;
}

/** Whether the view would hold the pins, the system items and the latest user message, and no native item of another origin. */
export function isUsable(
  { layout }: Checkpoint,
  { pins, lastUserItem, entries, systemItems }: History,
  nativeOrigin: string | undefined,
): boolean {
  if (layout.native && layout.native.origin !== nativeOrigin) return false;

  const kept = new Set(layout.kept);
  const isSent = (index: number): boolean => index >= layout.cut || kept.has(index);
  for (const pin of pins) if (!isSent(pin) || layout.edits[pin]) return false;
  if (!systemItems.every(isSent)) {
    // The text of system items may have changed, so one that was left out as a copy may no longer be one.
    const hashOf = (item: number): string => systemHash(at(entries, item));
    const accounted = new Set([...systemItems.filter(isSent).map(hashOf), ...(layout.droppedSystem ?? [])]);
    if (!systemItems.every((item) => accounted.has(hashOf(item)))) return false;
  }
  const request = entries[lastUserItem];
  if (!request) return true;
  const edits = layout.edits[lastUserItem] ?? {};
  return isSent(lastUserItem) && Object.keys(edits).every((index) => !request.isEssential(Number(index)));
}

async function callStore<Value>(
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

const MAX_ATTEMPTS = 3;

export interface Commit {
  history: IndexedHistory;
  layout: Layout;
  revision: number;
  /** Whether this request can use a checkpoint that someone else committed first. */
  accepts(winner: Checkpoint): Promise<boolean>;
}

/** Stores the layout, and resolves to the checkpoint in force. That may be one that someone else committed first. */
export async function commit(store: Store, change: Commit, call: StoreCall): Promise<Checkpoint> {
  const { key, entries } = change.history;
  let ours = createCheckpoint({ key, length: entries.length }, change.layout, change.revision);
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const winner: unknown = await callStore("written", () => store.put(ours, call), call.signal);
    if (isIntact(winner) && winner.key === key) {
      if (winner.id === ours.id) {
        await storeCopies(store, winner, change.history, call);
        return winner;
      }
      if (winner.history.key === key && (await change.accepts(winner))) return winner;
    }
    ours = {
      ...ours,
      revision: Math.max(ours.revision, revisionOf(winner)) + 1,
    };
  }
  throw new CompactionError(
    "store-failed",
    `The store did not take the checkpoint in ${MAX_ATTEMPTS} attempts.`,
  );
}

/** Makes a checkpoint findable for histories that are no exact continuation. It is in force whether or not this works. */
async function storeCopies(
  store: Store,
  checkpoint: Checkpoint,
  history: IndexedHistory,
  call: StoreCall,
): Promise<void> {
  const put = (copy: Checkpoint): Promise<unknown> =>
    callStore("written", () => store.put(copy, call), call.signal);
  const key = prefixKey(checkpoint.layout, history);
  const outline = outlineOf(checkpoint, history);
  try {
    if (key) await put({ ...checkpoint, key });
    if (!outline) return;
    const winner = await put(outline);
    if (valueAt(winner, "id") !== outline.id) await put({ ...outline, revision: revisionOf(winner) + 1 });
  } catch {
    call.warn("store-failed", "The checkpoint is stored, but will not be found if any item changes.");
  }
}

function revisionOf(stored: unknown): number {
  return Math.floor(asCount(valueAt(stored, "revision")) ?? 0);
}

/** Many callers append a temporary message and remove it next turn, so the checkpoint is also stored under a prefix. */
function prefixKey(layout: Layout, history: IndexedHistory): string | undefined {
  const shortest = shortestHistory(layout, history);
  const { rounds, entries, keys } = history;
  const lengths = [rounds.at(-1)?.start ?? 0, rounds.findLast(({ role }) => role === "assistant")?.end ?? 0];
  return keys[Math.min(...lengths.filter((length) => length >= shortest && length < entries.length)) - 1];
}

/** The anchor lies before the newest round, so that a history that has not changed finds the checkpoint itself first. */
function outlineOf(
  { id, history: committed, revision }: Checkpoint,
  history: IndexedHistory,
): Checkpoint | undefined {
  const anchor = history.anchors.find(({ item }) => item < (history.newest?.start ?? 0));
  if (!anchor) return undefined;
  const outline = { checkpoint: id, anchor: anchor.item, items: writeOutline(history.entries) };
  return { ...createCheckpoint({ ...committed, outline }, IDENTITY_LAYOUT, revision), key: anchor.key };
}
