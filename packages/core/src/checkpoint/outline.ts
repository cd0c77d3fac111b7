// An outline lets us compare a history with an earlier one that is gone. It has a line for each item, and in it a word
// for each part: the start of its content hash, and for a result also its call's id, its length and checksums of its
// start.

import type { Entry } from "../history/entry.ts";
import { contentOf } from "../tokens/parts.ts";
import { at } from "../util/values.ts";

/** An item that says something. System items and reasoning are left out, since no checkpoint depends on them. */
export interface Line {
  item: number;
  /** The content hashes of its parts, joined. */
  content: string;
  parts: readonly Word[];
}

interface Word {
  index: number;
  hash: string;
  /** These are set for a result. */
  call: string | undefined;
  length: number;
  openings: readonly string[];
}

const HASH_LENGTH = 16;
/** The lengths of the openings of a result that have a checksum. */
const OPENINGS = [32, 64, 128, 256, 512, 1024, 2048];
/** A result that lost less than this share may have been corrected, and not shortened. */
const SHORTENED_BY = 0.25;
/** A call without an id is named by this and the hash of its item. */
const NO_ID = "#";
const ELIDED = "clear|truncat|omit|elid|prun|mask|shorten|compact|snip|trimm";
/** Matches a text that says that something was left out: in brackets, by an ellipsis of its own, or in a short note. */
const ELISION = new RegExp(
  `[[<(][^\\]>)\\n]{0,80}(?:${ELIDED})|\\n(?:\\.\\.\\.|…)|^(?=.{0,200}$).*(?:${ELIDED})|^$`,
  "is",
);

export function writeOutline(entries: readonly Entry[]): string {
  let modelItem: Entry | undefined;
  const lines = entries.map((entry) => {
    if (entry.role === "system") return "";
    if (entry.role === "assistant") modelItem = entry;
    const words = entry.parts.map((part) => {
      const hash = entry.contentHash(part).slice(0, HASH_LENGTH);
      if (part.type !== "result") return hash;
      const call =
        part.id?.replace(/\W/g, "").slice(-HASH_LENGTH) ?? NO_ID + modelItem?.hash.slice(0, HASH_LENGTH);
      return `${hash}.${call}.${part.text.length}${openingChecksums(part.text)}`;
    });
    return words.join(" ");
  });
  return lines.join("\n");
}

/** The longer an opening is, the more sparsely it is read, so that this costs little beside the hash. */
function openingChecksums(text: string): string {
  let checksums = "";
  let checksum = 0;
  let index = 0;
  for (const length of OPENINGS) {
    if (length > text.length) break;
    for (const step = Math.ceil(length / 256); index < length; index += step)
      checksum = Math.imul(checksum ^ text.charCodeAt(index), 16_777_619);
    checksums += `.${checksum >>> 12}`;
  }
  return checksums;
}

function readOutline(outline: string): Line[] {
  return outline.split("\n").flatMap((line, item) => {
    const parts = line.split(" ").flatMap((word, index) => {
      const [hash, call, length, ...openings] = word.split(".");
      return hash ? { index, hash, call, length: Number(length), openings } : [];
    });
    return parts.length > 0 ? { item, parts, content: parts.map(({ hash }) => hash).join("") } : [];
  });
}

/** A history beside the outline of an earlier one. */
export class Comparison {
  readonly earlier: readonly Line[];
  readonly now: readonly Line[];
  readonly #entries: readonly Entry[];
  readonly #uses: Map<string, Word[]>;

  constructor(outline: string, entries: readonly Entry[]) {
    this.earlier = readOutline(outline);
    this.now = readOutline(writeOutline(entries));
    this.#entries = entries;
    this.#uses = Map.groupBy(
      this.now.flatMap(({ parts }) => parts),
      ({ hash }) => hash,
    );
  }

  /** Whether a line adds nothing to an earlier line, and contradicts nothing in it. */
  saysSame(earlier: Line | undefined, line: Line | undefined): boolean {
    if (!earlier || !line || earlier.parts.length !== line.parts.length) return false;
    return line.parts.every((word, position) => {
      const before = at(earlier.parts, position);
      return word.hash === before.hash || this.#isShortened(line.item, word, before);
    });
  }

  /** Pairs the earlier lines with the present ones, across items that were dropped, added or changed. */
  align(): Map<Line, Line> {
    const { earlier, now } = this;
    const positions = Map.groupBy(earlier.keys(), (position) => at(earlier, position).content);
    const pairs = new Map<Line, Line>();
    let next = 0;
    let lastPaired = -1;
    for (const line of now) {
      if (!this.saysSame(earlier[next], line)) {
        // Only a line that occurs once shows where we are.
        const [only, another] = positions.get(line.content) ?? [];
        if (only === undefined || another !== undefined || only <= lastPaired) {
          next++;
          continue;
        }
        next = only;
      }
      lastPaired = next;
      pairs.set(at(earlier, next++), line);
    }
    return pairs;
  }

  #isShortened(item: number, word: Word, before: Word): boolean {
    if (word.call === undefined || word.call !== before.call) return false;
    const text = contentOf(at(at(this.#entries, item).parts, word.index));
    // Whoever redacts a result wants its text gone from the record too.
    if (/redacted/i.test(text)) return false;
    const isMarked = ELISION.test(text);
    // A placeholder may be longer than what it replaces, but it is used again and again. Any text may be one if the id
    // is too long to be a counter, since this cannot be another user's call then.
    const isRepeated = (this.#uses.get(word.hash)?.length ?? 0) > 2;
    if (isRepeated && (isMarked || word.call.length === HASH_LENGTH)) return true;
    if (word.length > (1 - SHORTENED_BY) * before.length) return false;
    // The end is not compared, because it may be a marker in words that we do not know.
    const longest = OPENINGS.findLastIndex((length) => length <= (1 - SHORTENED_BY) * word.length);
    return isMarked || (longest >= 0 && word.openings[longest] === before.openings[longest]);
  }
}
