import type { Standing } from "../run/job.ts";
import { Lru, MEBIBYTE } from "../support/lru.ts";
import { at } from "../support/values.ts";

/** After a failure, such as a rate limit. */
const RETRY_MS = 30_000;
/** Planning walks the whole history, so it waits until this share of the threshold has been added. */
const GROWTH_TO_PLAN = 0.01;

type Place = Pick<Standing<unknown, unknown>, "history" | "view" | "capacity">;

/** How far the background has got, so that neither a failure nor a store that forgets makes every request pay again. */
export class Progress {
  /** By key, when that work is next due. */
  readonly #due = new Lru<number>(MEBIBYTE);

  isDone(key: string): boolean {
    return this.#due.get(key) === Infinity;
  }

  markDone(key: string): void {
    this.#due.set(key, Infinity, 8);
  }

  /** Does the work, unless it has failed a short while ago. Resolves to whether it did. */
  async attempt(key: string, work: () => Promise<unknown>): Promise<boolean> {
    if (Date.now() < (this.#due.get(key) ?? 0)) return false;
    try {
      await work();
    } finally {
      this.#due.set(key, Date.now() + RETRY_MS, 8);
    }
    this.markDone(key);
    return true;
  }

  markCaughtUp({ history, view }: Place): void {
    this.markDone(`${history.key} ${view.checkpoint}`);
  }

  /** Whether there was nothing left to write when the history was only a little shorter. */
  isCaughtUp({ history: { entries, keys }, view, capacity }: Place): boolean {
    let growth = 0;
    for (let item = entries.length - 1; item >= 0 && growth < GROWTH_TO_PLAN * capacity.threshold; item--) {
      if (this.isDone(`${keys[item]} ${view.checkpoint}`)) return true;
      growth += at(entries, item).tokens;
    }
    return false;
  }
}
