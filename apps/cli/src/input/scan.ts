import { MAX_DEPTH } from "./limits.ts";
import { failureAt } from "./place.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids exactly these in a string
const PLAIN_TEXT = /[^"\\\x00-\x1f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const LITERAL = /true|false|null/y;
const WORD = /[\p{L}\p{N}\p{P}\p{S}](?:(?<=\w)\w{0,19})?/uy;

/** One JSON value within a text. */
export interface Span {
  start: number;
  end: number;
  /** It holds a number that JavaScript would write back differently. */
  hasFragileNumber: boolean;
}

/**
 * Checks JSON in one pass without building it. `JSON.parse` cannot stand in: it has no limit on nesting,
 * and some of its errors quote the text in place of a position.
 */
export class Scanner {
  readonly #text: string;
  #position = 0;
  #isOnOneLine = false;
  #hasFragileNumber = false;

  constructor(text: string) {
    this.#text = text;
  }

  /** Skips blank lines, and tells whether a value follows. */
  hasMore(): boolean {
    this.#isOnOneLine = false;
    return this.#peek() !== undefined;
  }

  /** Reads a value that has to be the last thing on its line. */
  next({ onOneLine }: { onOneLine: boolean }): Span {
    const start = this.#position;
    this.#hasFragileNumber = false;
    this.#isOnOneLine = onOneLine;
    this.#value(1);
    const end = this.#position;
    this.#isOnOneLine = true;
    if (!isLineEnd(this.#peek())) this.expected("nothing more after the JSON value");
    return { start, end, hasFragileNumber: this.#hasFragileNumber };
  }

  expected(what: string): never {
    const character = this.#text[this.#position];
    if (character === undefined) this.#fail(`the JSON is cut short: expected ${what}`);
    if (isLineEnd(character)) this.#fail(`the line is cut short: expected ${what}`);
    WORD.lastIndex = this.#position;
    const word = WORD.exec(this.#text)?.[0];
    const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
    this.#fail(`invalid JSON: expected ${what}, found ${word ? `'${word}'` : `U+${code}`}`);
  }

  #value(depth: number): void {
    const character = this.#peek();
    if (character === '"') this.#string();
    else if (character === "{") this.#members("}", depth);
    else if (character === "[") this.#members("]", depth);
    else if (!this.#number() && !this.#take(LITERAL)) this.expected("a value");
  }

  #members(close: "}" | "]", depth: number): void {
    if (depth > MAX_DEPTH) this.#fail(`it is nested deeper than the limit of ${MAX_DEPTH} levels`);
    this.#position++;
    if (this.#skip(close)) return;
    do {
      if (close === "}") this.#name();
      this.#value(depth + 1);
    } while (this.#skip(","));
    if (!this.#skip(close)) this.expected(`',' or '${close}'`);
  }

  #name(): void {
    if (this.#peek() !== '"') this.expected("a name in double quotes");
    this.#string();
    if (!this.#skip(":")) this.expected("':'");
  }

  #string(): void {
    this.#position++;
    do this.#take(PLAIN_TEXT);
    while (this.#text[this.#position] === "\\" && this.#take(ESCAPE));
    const character = this.#text[this.#position];
    if (character === "\\") this.#fail("invalid JSON: a backslash that starts no valid escape");
    if (character !== '"') this.expected("the closing quote of a string");
    this.#position++;
  }

  #number(): boolean {
    const start = this.#position;
    if (!this.#take(NUMBER)) return false;
    const source = this.#text.slice(start, this.#position);
    this.#hasFragileNumber ||= String(Number(source)) !== source;
    return true;
  }

  /** The next character that is not white space. */
  #peek(): string | undefined {
    for (; ; this.#position++) {
      const character = this.#text[this.#position];
      if (character === " " || character === "\t") continue;
      if (this.#isOnOneLine || (character !== "\n" && character !== "\r")) return character;
    }
  }

  #skip(character: string): boolean {
    if (this.#peek() !== character) return false;
    this.#position++;
    return true;
  }

  #take(pattern: RegExp): boolean {
    pattern.lastIndex = this.#position;
    if (!pattern.test(this.#text)) return false;
    this.#position = pattern.lastIndex;
    return true;
  }

  #fail(cause: string): never {
    throw failureAt(this.#text, this.#position, cause);
  }
}

function isLineEnd(character: string | undefined): boolean {
  return character === undefined || character === "\n" || character === "\r";
}
