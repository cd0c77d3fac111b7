import { isThrashing, nextStrikes } from "../plan/give-up.ts";
import { sha256 } from "../support/hash.ts";
import { Lru, MEBIBYTE } from "../support/lru.ts";
import type { Standing } from "./job.ts";

type Conversation = Pick<Standing<unknown, unknown>, "history" | "latest">;

/** Remembers, per conversation, the compactions that failed or did not help. */
export class Guards {
  /** By checkpoint id, handed on from each checkpoint to the next. */
  readonly #strikes = new Lru<number>(MEBIBYTE);
  readonly #backedOff = new Lru<true>(2 * MEBIBYTE);

  isThrashing(conversation: Conversation): boolean {
    return isThrashing(this.#strikesOf(conversation), paceOf(conversation));
  }

  /** `checkpoint` is the one in force afterwards. */
  noteCompaction(conversation: Conversation, checkpoint: string | undefined, gain: number): void {
    if (checkpoint)
      this.#strikes.set(
        checkpoint,
        nextStrikes(this.#strikesOf(conversation), paceOf(conversation), gain),
        8,
      );
  }

  isBackedOff(conversation: Conversation): boolean {
    return this.#backedOff.get(turnOf(conversation)) === true;
  }

  backOff(conversation: Conversation): void {
    this.#backedOff.set(turnOf(conversation), true, 8);
  }

  #strikesOf({ latest }: Conversation): number {
    return (latest && this.#strikes.get(latest.id)) ?? 0;
  }
}

/** The model calls since the last compaction, as the history shows them. */
function paceOf({ history: { entries }, latest }: Conversation): number {
  if (!latest) return Infinity;
  const { history, key } = latest;
  // Found without its newest round, the checkpoint may have been made on one item more than came back.
  const since = key === history.key ? history.length : history.length - 1;
  return entries.filter(
    (entry, index) =>
      index >= since && entry.role === "assistant" && entries[index - 1]?.role !== "assistant",
  ).length;
}

/** The same for every step of a tool loop, also when a reminder is repeated after each step. */
function turnOf({ history: { entries, keys, current }, latest }: Conversation): string {
  const words = entries[current]?.text;
  const first = entries.findIndex((entry) => entry.isRequest);
  const lastAnswer = entries.findLastIndex(
    (entry, index) => entry.role === "assistant" && !entry.has("call") && entries[index + 1]?.role === "user",
  );
  return sha256([latest?.id, keys[Math.max(first, lastAnswer)], words].join("\n"));
}
