import { estimateTokens, LONG_TOKEN } from "../measure/estimate.ts";
import { withHeading } from "../summarize/render.ts";
import { startOf } from "../support/text.ts";

/** Foreign text under headings that it cannot forge, within a number of tokens. */
export class Page {
  readonly sections: string[] = [];
  #left: number;

  constructor(tokens: number) {
    this.#left = tokens;
  }

  /** Adds the text if all of it fits, and says whether it did. */
  addWhole(heading: string, text: string): boolean {
    const section = withHeading(heading, text);
    const tokens = estimateTokens(section) + 1;
    if (tokens > this.#left) return false;
    this.sections.push(section);
    this.#left -= tokens;
    return true;
  }

  /** Adds as much of the text as fits, and returns how long that is. An empty page always takes a character. */
  addStart(heading: string, text: string): number {
    for (let length = Math.min(text.length, LONG_TOKEN * this.#left); length > 0; ) {
      const start = startOf(text, length);
      if (start && this.addWhole(heading, start)) return start.length;
      length = Math.floor(length * Math.min(0.9, this.#left / estimateTokens(start + heading)));
    }
    if (this.sections.length > 0) return 0;
    const start = startOf(text, 2);
    this.sections.push(withHeading(heading, start));
    return start.length;
  }
}
