import type { IndexedHistory } from "../history/indexed.ts";
import { CompactionError } from "../types/errors.ts";
import type { Checkpoint, Layout, Store, StoreCall } from "../types/index.ts";
import { asCount, valueAt } from "../util/values.ts";
import { IDENTITY_LAYOUT } from "../view/layout.ts";
import { callStore, createCheckpoint, isIntact } from "./checkpoint.ts";
import { writeOutline } from "./outline.ts";
import { shortestHistory } from "./rebase.ts";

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

/**
 * Makes a checkpoint findable for histories that are no exact continuation. It is in force whether or not this works.
 */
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

/**
 * The anchor lies before the newest round, so that a history that has not changed finds the checkpoint itself first.
 */
function outlineOf(
  { id, history: committed, revision }: Checkpoint,
  history: IndexedHistory,
): Checkpoint | undefined {
  const anchor = history.anchors.find(({ item }) => item < (history.newest?.start ?? 0));
  if (!anchor) return undefined;
  const outline = { checkpoint: id, anchor: anchor.item, items: writeOutline(history.entries) };
  return { ...createCheckpoint({ ...committed, outline }, IDENTITY_LAYOUT, revision), key: anchor.key };
}
