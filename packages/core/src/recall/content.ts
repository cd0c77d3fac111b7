import type { Reader } from "../history/reader.ts";
import { Lru, MEBIBYTE } from "../util/lru.ts";
import { boundaryAt } from "../util/text.ts";
import { fold } from "./terms.ts";

/** A text of up to this many characters is one passage, as most turns of a chat are. */
export const LONGEST_PASSAGE = 480;
/** The passages of a longer text have about this length. */
const USUAL_PASSAGE = 300;

export interface TermIndex {
  passages: number;
  /** For each passage in turn, a header and then its terms. */
  data: Int32Array;
}

/** The places in a header of where the passage ends, whether it ends with a question, and how many terms it has. */
export const HEADER = { end: 0, asks: 1, length: 2, size: 3 } as const;

/** Indexes by the hash of their item, so that a history that was parsed anew is not indexed anew. */
const indexes = new WeakMap<Reader, Lru<TermIndex>>();
const CACHE_BYTES = 16 * MEBIBYTE;
const ARRAY_BYTES = 200;

/** The text of a part, with what searches derive from it. That is made on demand, and only once. */
export class Content {
  readonly text: string;
  readonly #reader: Reader;
  readonly #hash: string;
  readonly #part: number;
  #folded: string | undefined;
  #index: TermIndex | undefined;

  constructor(text: string, reader: Reader, hash: string, part: number) {
    this.text = text;
    this.#reader = reader;
    this.#hash = hash;
    this.#part = part;
  }

  get folded(): string {
    this.#folded ??= fold(this.text);
    return this.#folded;
  }

  index(readTerms: (text: string) => number[]): TermIndex {
    if (this.#index) return this.#index;
    const cache = indexes.get(this.#reader) ?? new Lru<TermIndex>(CACHE_BYTES);
    const key = `${this.#hash} ${this.#part} ${this.text.length}`;
    this.#index = cache.get(key) ?? indexOf(this.text, readTerms);
    cache.set(key, this.#index, ARRAY_BYTES + this.#index.data.byteLength);
    indexes.set(this.#reader, cache);
    return this.#index;
  }
}

function indexOf(text: string, readTerms: (text: string) => number[]): TermIndex {
  const data: number[] = [];
  let passages = 0;
  for (let start = 0; start < text.length; passages++) {
    const end = passageEnd(text, start);
    const terms = readTerms(text.slice(start, end));
    const asks = /[?？؟]/.test(text.slice(Math.max(start, end - 4), end));
    data.push(end, Number(asks), terms.length, ...terms);
    start = end;
  }
  return { passages, data: new Int32Array(data) };
}

/** Where a passage may end, best first: after a line, a sentence, a clause or a word. */
const BREAKS = [/^.*(?:\n|\\n)/s, /^.*(?:[.!?]\s|[。！？।])/s, /^.*(?:[,;]\s|[，、])/s, /^.*[\s,]/s];

function passageEnd(text: string, start: number): number {
  if (text.length - start <= (start === 0 ? LONGEST_PASSAGE : 1.3 * USUAL_PASSAGE)) return text.length;
  const from = start + USUAL_PASSAGE / 2;
  const stretch = text.slice(from, start + USUAL_PASSAGE);
  for (const pattern of BREAKS) {
    const length = pattern.exec(stretch)?.[0].length;
    if (length) return from + length;
  }
  return boundaryAt(text, start + USUAL_PASSAGE);
}
