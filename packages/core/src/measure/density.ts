/** No tokenizer is further from the estimate than this. Beyond it, a reading says something else. */
const MIN_RATIO = 0.4;
export const MAX_RATIO = 4;

/** In estimated tokens: the weight of the first guess, and how much evidence is remembered. */
const GUESS_WEIGHT = 250;
const MEMORY = 50_000;
/** Below about this size, a whole request shows the provider's hidden prompt more than its tokenizer. */
const SMALL_REQUEST = 1000;

/** Learns how many of a model's tokens go to one estimated token. */
export class Density {
  #guess = 1;
  #estimated = 0;
  #reported = 0;

  get ratio(): number {
    return (this.#guess * GUESS_WEIGHT + this.#reported) / (GUESS_WEIGHT + this.#estimated);
  }

  /** A whole request, whose count includes overhead that we cannot see. */
  noteRequest(estimated: number, reported: number): void {
    if (isPlausible(estimated, reported))
      this.#guess = (reported + SMALL_REQUEST) / (estimated + SMALL_REQUEST);
  }

  /** The growth between two requests, in which the overhead cancels out. */
  noteGrowth(estimated: number, reported: number): void {
    if (!isPlausible(estimated, reported)) return;
    const fade = Math.min(1, MEMORY / (this.#estimated + estimated));
    this.#estimated = this.#estimated * fade + estimated;
    this.#reported = this.#reported * fade + reported;
  }
}

function isPlausible(estimated: number, reported: number): boolean {
  return estimated > 0 && reported >= MIN_RATIO * estimated && reported <= MAX_RATIO * estimated;
}
