import type { Refusal } from "../plan/trigger.ts";
import type { History } from "../read/history.ts";
import { Lru, MEBIBYTE } from "../support/lru.ts";

/** A retry comes at once. A request that comes back later deserves a new try as it is. */
const PENDING_MS = 5 * 60 * 1000;

type Refused = History<unknown, unknown>;

/** The refusals that the next `prepare` of the same view has to answer. */
export class Refusals {
  readonly #pending = new Lru<{ refusal: Refusal; expiresAt: number }>(MEBIBYTE);

  note(history: Refused, checkpoint: string | undefined, refusal: Refusal): void {
    this.#pending.set(keyOf(history, checkpoint), { refusal, expiresAt: Date.now() + PENDING_MS });
  }

  find(history: Refused, checkpoint: string | undefined): Refusal | undefined {
    const pending = this.#pending.get(keyOf(history, checkpoint));
    return pending && Date.now() < pending.expiresAt ? pending.refusal : undefined;
  }

  clear(history: Refused, checkpoint: string | undefined): void {
    this.#pending.delete(keyOf(history, checkpoint));
  }
}

function keyOf(history: Refused, checkpoint: string | undefined): string {
  return `${history.key} ${checkpoint} ${history.envelope.model}`;
}
