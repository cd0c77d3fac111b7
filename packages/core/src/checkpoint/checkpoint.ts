import type { IndexedHistory } from "../history/indexed.ts";
import type { History } from "../history/reader.ts";
import { CompactionError, isCompactionError } from "../types/errors.ts";
import type { Checkpoint, Layout, Store, StoreCall } from "../types/index.ts";
import { abortable } from "../util/abort.ts";
import { fingerprint } from "../util/hash.ts";
import { asCount, isRecord, valueAt } from "../util/values.ts";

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

/** The newest intact checkpoint for a prefix of the history. */
export async function findCheckpoint(
  store: Store,
  history: History,
  { signal, warn }: StoreCall,
  prefixes: readonly string[] = history.keys,
): Promise<Checkpoint | undefined> {
  let keys = prefixes;
  for (let lookup = 0; lookup < MAX_LOOKUPS && keys.length > 0; lookup++) {
    const found: unknown = await callStore("read", () => store.find(keys, { signal, warn }), signal);
    if (found === undefined || found === null) return undefined;

    const storedAt = keys.lastIndexOf(String(valueAt(found, "key")));
    if (storedAt >= 0 && isIntact(found) && belongsTo(found, history)) return found;
    warn(
      "checkpoint-ignored",
      "A stored checkpoint is damaged or belongs to another history, and was ignored.",
    );
    keys = keys.slice(0, Math.max(storedAt, 0));
  }
  return undefined;
}

function belongsTo({ key, history: committed, layout }: Checkpoint, { keys }: History): boolean {
  const length = keys.lastIndexOf(key) + 1;
  return key === committed.key
    ? keys[committed.length - 1] === key
    : layout.cut < length && length < committed.length;
}

/** Whether the view would hold the pins and the latest user message, and no native item of another origin. */
export function isUsable(
  { layout }: Checkpoint,
  { pins, lastUserItem, entries }: History,
  nativeOrigin: string | undefined,
): boolean {
  if (layout.native && layout.native.origin !== nativeOrigin) return false;

  const kept = new Set(layout.kept);
  const isSent = (index: number): boolean => index >= layout.cut || kept.has(index);
  for (const pin of pins) if (!isSent(pin) || layout.edits[pin]) return false;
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
        await storeUnderPrefix(store, winner, change, call);
        return winner;
      }
      if (winner.history.key === key && (await change.accepts(winner))) return winner;
    }
    ours = {
      ...ours,
      revision: Math.max(ours.revision, Math.floor(asCount(valueAt(winner, "revision")) ?? 0)) + 1,
    };
  }
  throw new CompactionError(
    "store-failed",
    `The store did not take the checkpoint in ${MAX_ATTEMPTS} attempts.`,
  );
}

/** Many callers append a temporary message and remove it next turn, so the checkpoint is also stored under a prefix. */
async function storeUnderPrefix(
  store: Store,
  checkpoint: Checkpoint,
  { history }: Commit,
  call: StoreCall,
): Promise<void> {
  const { cut, edits, blocksAt, kept, stripBefore } = checkpoint.layout;
  const lastUsed = Math.max(cut, cut + blocksAt - kept.length - 1, Number(Object.keys(edits).at(-1) ?? 0));
  // Another continuation could have a response across `stripBefore`, which would then lose part of its reasoning.
  const shortest = Math.max(lastUsed + 1, history.envelope.groupsReasoning ? stripBefore : 0);
  const { rounds, entries } = history;
  const lengths = [rounds.at(-1)?.start ?? 0, rounds.findLast(({ role }) => role === "assistant")?.end ?? 0];
  const key =
    history.keys[Math.min(...lengths.filter((length) => length >= shortest && length < entries.length)) - 1];
  if (!key) return;
  try {
    await callStore("written", () => store.put({ ...checkpoint, key }, call), call.signal);
  } catch {
    call.warn(
      "store-failed",
      "The checkpoint is stored, but will not be found if the newest round is replaced.",
    );
  }
}
