import type { ViewState } from "../measure/views.ts";
import { MINIMUM_GAIN } from "../plan/worth.ts";
import { sha256 } from "../util/hash.ts";
import { Lru, MEBIBYTE } from "../util/lru.ts";

type Subject = Pick<ViewState, "history" | "latest">;

/** A conversation is thrashing after this many compactions in a row that came too soon or freed too little. */
const MAX_COUNT = 3;
/** A compaction comes too soon if there were at most this many model calls since the last one. */
const MIN_CALLS_BETWEEN = 2;

/** Remembers, for each conversation, the compactions that failed or did not help. */
export class ThrashDetector {
  /** The counts are stored by checkpoint id, and passed on from each checkpoint to the next. */
  readonly #counts = new Lru<number>(MEBIBYTE);
  /** The checkpoints under which a compaction was put off. */
  readonly #postponed = new Lru<true>(MEBIBYTE);
  readonly #backedOff = new Lru<true>(2 * MEBIBYTE);

  /** Whether no model may be called. */
  isThrashing(subject: Subject): boolean {
    return this.#countOf(subject) >= MAX_COUNT && callsSinceCompaction(subject) <= MIN_CALLS_BETWEEN;
  }

  /** Puts an optional compaction off until the ceiling, if it comes too soon. Returns whether it did. */
  postpone(subject: Subject): boolean {
    if (subject.latest && this.isThrashing(subject)) this.#postponed.set(subject.latest.id, true, 8);
    return this.#wasPostponed(subject);
  }

  /** `checkpoint` is the one in force after the compaction. */
  record(subject: Subject, checkpoint: string | undefined, gain: number): void {
    // A pause that we made ourselves does not show that the pace has recovered.
    const wasSoon = callsSinceCompaction(subject) <= MIN_CALLS_BETWEEN || this.#wasPostponed(subject);
    const wasWasted = wasSoon || gain < MINIMUM_GAIN;
    if (checkpoint) this.#counts.set(checkpoint, wasWasted ? this.#countOf(subject) + 1 : 0, 8);
  }

  /** Stops optional compactions for the rest of the user's turn. */
  backOff(subject: Subject): void {
    this.#backedOff.set(turnKey(subject), true, 8);
  }

  isBackedOff(subject: Subject): boolean {
    return this.#backedOff.get(turnKey(subject)) === true;
  }

  #wasPostponed({ latest }: Subject): boolean {
    return latest !== undefined && this.#postponed.get(latest.id) === true;
  }

  #countOf({ latest }: Subject): number {
    return (latest && this.#counts.get(latest.id)) ?? 0;
  }
}

function callsSinceCompaction({ history: { entries }, latest }: Subject): number {
  if (!latest) return Infinity;
  const { history, key } = latest;
  // A checkpoint found under a prefix may have been made with a temporary message that is gone now.
  const since = key === history.key ? history.length : history.length - 1;
  return entries.filter(
    (entry, index) =>
      index >= since && entry.role === "assistant" && entries[index - 1]?.role !== "assistant",
  ).length;
}

/** The key is the same for every step of a tool loop, even if a reminder is repeated after each step. */
function turnKey({ history: { entries, keys, lastUserItem }, latest }: Subject): string {
  const first = entries.findIndex((entry) => entry.isRequest);
  const lastAnswer = entries.findLastIndex(
    (entry, index) => entry.role === "assistant" && !entry.has("call") && entries[index + 1]?.role === "user",
  );
  return sha256([latest?.id, keys[Math.max(first, lastAnswer)], entries[lastUserItem]?.text].join("\n"));
}
