import type { Conversation } from "@contextfold/core";
import { storeItem } from "../log/items.ts";
import {
  afterKey,
  type Boundary,
  type Change,
  type ChangeRecord,
  itemsAndBoundaries,
} from "../log/records.ts";
import type { Thread } from "../log/thread.ts";
import { saysNoMore } from "./passing.ts";

/** How a history stands to a folder. They have the first `shared` items in common. */
export interface Relation {
  kind: "earlier" | "continues" | "diverges";
  shared: number;
}

export function relate(thread: Thread, { keys, entries }: Conversation): Relation {
  const { length } = thread.keys;
  const shared = thread.keys.findLastIndex((key, index) => key === keys[index]) + 1;
  if (shared === length) return { kind: "continues", shared };
  if (thread.held.has(keys.at(-1) ?? "")) return { kind: "earlier", shared };

  const answer = entries.findIndex(({ role }, index) => index >= shared && role === "assistant");
  const wasPassing =
    answer >= 0 &&
    length - shared <= thread.unanswered.length &&
    saysNoMore(
      entries.slice(shared, answer).flatMap(({ role, item }) => (role === "system" ? [] : [item])),
      thread.unanswered.slice(shared - length),
    );
  return { kind: wasPassing ? "continues" : "diverges", shared };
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
      const { role, hash, item } = entries[change.index] as Conversation["entries"][number];
      if (change.type === "revision") {
        yield { ...change, ...stamp, hash, ...storeItem(item) };
        continue;
      }
      tip = keys[change.index] ?? "";
      yield {
        ...change,
        ...stamp,
        role,
        key: tip,
        hash: role === "system" ? hash : undefined,
        ...storeItem(item),
      };
    }
  }
}
