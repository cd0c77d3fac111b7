/** No tokenizer is further from the estimate than this. Beyond it, a reading says something else. */
const MIN_RATIO = 0.4;
export const MAX_RATIO = 4;

/** In estimated tokens: the weight of a guess beside growth, and how much evidence is remembered. */
const GUESS_WEIGHT = 250;
const MEMORY = 50_000;
/** Below about this size, a whole request shows the provider's hidden prompt more than its tokenizer. */
const SMALL_REQUEST = 1000;

/** A running ratio in which old evidence fades. */
class Evidence {
  #estimated = 0;
  #reported = 0;

  add(estimated: number, reported: number): void {
    if (estimated <= 0 || reported < MIN_RATIO * estimated || reported > MAX_RATIO * estimated) return;
    const fade = Math.min(1, MEMORY / (this.#estimated + estimated));
    this.#estimated = this.#estimated * fade + estimated;
    this.#reported = this.#reported * fade + reported;
  }

  ratio(prior: number, weight: number): number {
    return (prior * weight + this.#reported) / (weight + this.#estimated);
  }
}

/** Learns how many of a model's tokens go to one estimated token. */
export class Density {
  /** Whole requests, whose counts include overhead that we cannot see. They only give a first guess. */
  readonly requests: Evidence = new Evidence();
  /** The growth between two requests, in which the overhead cancels out. */
  readonly growth: Evidence = new Evidence();

  get ratio(): number {
    return this.growth.ratio(this.requests.ratio(1, SMALL_REQUEST), GUESS_WEIGHT);
  }

  /** How much of the ratio rests on the guess. */
  get doubt(): number {
    return Math.max(1, this.ratio / this.growth.ratio(1, GUESS_WEIGHT));
  }
}
