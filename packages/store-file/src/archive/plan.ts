import type { Conversation } from "@contextfold/core";
import { storeItem } from "../log/items.ts";
import type { Marked } from "../log/marks.ts";
import {
  afterKey,
  type Boundary,
  type Change,
  type ChangeRecord,
  itemsAndBoundaries,
} from "../log/records.ts";
import type { Thread } from "../log/thread.ts";
import { hadPassingNote } from "./passing.ts";

/** How a history stands to a folder. They have the first `shared` items in common. */
export interface Relation {
  kind: "earlier" | "continues" | "diverges";
  shared: number;
}

export function relate(thread: Thread, history: Marked): Relation {
  const shared = thread.marks.findLastIndex((mark, index) => mark === history.marks[index]) + 1;
  return { kind: kindOf(thread, history, shared), shared };
}

function kindOf(thread: Thread, history: Marked, shared: number): Relation["kind"] {
  const { keys, marks, entries } = history;
  const { held, stranded } = thread;
  // Going on in a damaged folder writes its pages anew, which only the conversation that they show may do.
  const isBarred = stranded.size > 0 && !keys.some((key) => stranded.has(key));
  if (shared === thread.keys.length && !isBarred) return "continues";
  if (shared === marks.length) return "earlier";

  // Dropped items that come back are a replay, or else they were no passing note but a conversation of their own.
  if (held.has(marks[shared] ?? "")) {
    const isReplay =
      held.has(marks.at(-1) ?? "") && entries.every(({ role, hash }) => role !== "system" || held.has(hash));
    return isReplay ? "earlier" : "diverges";
  }
  return !isBarred && hadPassingNote(thread, history, shared) ? "continues" : "diverges";
}

/** What brings a folder up to a history that continues it. */
export function changesFor(thread: Thread, conversation: Conversation, shared: number): Change[] {
  const { entries, checkpoint } = conversation;
  const changes: Change[] = shared < thread.keys.length ? [{ type: "drop", index: shared }] : [];
  for (const [index, hash] of thread.instructions)
    if (index < shared && entries[index]?.hash !== hash) changes.push({ type: "revision", index });

  const boundaries: Boundary[] = [];
  if (checkpoint && !thread.boundaries.some(({ id }) => id === checkpoint.id)) {
    const { id, revision, history, layout } = checkpoint;
    boundaries.push({ id, revision, length: Math.min(history.length, entries.length), cut: layout.cut });
  }
  return changes.concat(itemsAndBoundaries(shared, entries.length, boundaries));
}

/** The changes as records that follow the history with key `tip`. */
export function* recordsOf(
  changes: readonly Change[],
  { entries, keys, checkpoint }: Conversation,
  tip: string | undefined,
): Generator<ChangeRecord> {
  const time = new Date().toISOString();
  for (const change of changes) {
    const stamp = { after: afterKey(tip), time };
    if (change.type === "compaction") {
      yield { ...change, ...stamp, summary: checkpoint?.layout.summary };
    } else if (change.type === "drop") {
      yield { ...change, ...stamp };
      tip = keys[change.index - 1];
    } else {
      const { role, parts, hash, item } = entries[change.index] as Conversation["entries"][number];
      if (change.type === "revision") {
        yield { ...change, ...stamp, hash, ...storeItem(item) };
        continue;
      }
      tip = keys[change.index] ?? "";
      // Some formats send results in the user's name.
      const isResult = role === "user" && parts.some(({ type }) => type === "result");
      yield { ...change, ...stamp, role: isResult ? "tool" : role, key: tip, hash, ...storeItem(item) };
    }
  }
}
