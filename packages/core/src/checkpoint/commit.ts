import type { Store, StoreCall } from "../contracts/store.ts";
import { CompactionError } from "../errors.ts";
import type { Layout } from "../project/layout.ts";
import type { History } from "../read/history.ts";
import { asCount, valueAt } from "../support/values.ts";
import { type Checkpoint, createCheckpoint, isIntact } from "./checkpoint.ts";
import { useStore } from "./find.ts";

const MAX_ATTEMPTS = 3;

export interface Commit {
  history: History<unknown, unknown>;
  layout: Layout;
  revision: number;
  /** The lengths to which a caller may cut the history back, by dropping what it had added in passing. */
  stems: readonly number[];
  /** Whether a checkpoint that got there first will do for this request. */
  accepts(winner: Checkpoint): Promise<boolean>;
}

/** Stores the layout, and resolves to the checkpoint in force: ours, or that of whoever committed first. */
export async function commit(store: Store, change: Commit, call: StoreCall): Promise<Checkpoint> {
  const { key, entries } = change.history;
  let ours = createCheckpoint({ key, length: entries.length }, change.layout, change.revision);
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const winner: unknown = await useStore("written", () => store.put(ours, call), call.signal);
    if (isIntact(winner) && winner.key === key) {
      if (winner.id === ours.id) {
        await fileUnderStem(store, winner, change, call);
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

/** Many callers end the history with passing notes and drop them next turn. That must not lose the checkpoint. */
async function fileUnderStem(
  store: Store,
  checkpoint: Checkpoint,
  { history, stems }: Commit,
  call: StoreCall,
): Promise<void> {
  const { cut, edits, blocksAt, kept } = checkpoint.layout;
  const lastUsed = Math.max(cut, cut + blocksAt - kept.length - 1, Number(Object.keys(edits).at(-1) ?? 0));
  const key = history.keys[Math.min(...stems.filter((length) => length > lastUsed)) - 1];
  if (!key) return;
  try {
    await useStore("written", () => store.put({ ...checkpoint, key }, call), call.signal);
  } catch {
    call.warn(
      "store-failed",
      "The checkpoint is stored, but will not be found if the newest round is replaced.",
    );
  }
}
