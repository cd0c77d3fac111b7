import { boundaryAt } from "../util/text.ts";
import type { Piece } from "./pieces.ts";

/** The text around a match. */
export interface Hit {
  piece: Piece;
  start: number;
  end: number;
  /** The piece has further matches, which are not listed. */
  hasMore?: boolean;
}

export interface Search {
  query: string;
  /** How many characters are shown on each side of a match. */
  context: number;
  /** This limit keeps one long log from filling the page. */
  hitsPerPiece: number;
}

/** Exact matches, then those in another spelling. Failing both, the pieces that hold all of the query's words. */
export function* findHits(pieces: readonly Piece[], search: Search): Generator<Hit> {
  const { query } = search;
  const shown = new Set<string>();
  function* distinct(piece: Piece, positions: Iterable<number>, length: number): Generator<Hit> {
    for (const hit of hitsAt(piece, positions, length, search)) {
      // A file that was read many times is worth showing once.
      const text = piece.text.slice(hit.start, hit.end);
      if (!shown.has(text)) yield hit;
      shown.add(text);
    }
  }

  for (const piece of pieces) yield* distinct(piece, positionsOf(piece.text, query), query.length);

  const spellings = [...new Set(spellingsOf(query).map(fold))];
  for (const piece of pieces) {
    const folded = fold(piece.text);
    for (const spelling of spellings) {
      const positions = foldedPositions(piece.text, folded, spelling, query);
      yield* distinct(piece, positions, Math.max(spelling.length, query.length));
    }
  }
  if (shown.size > 0) return;

  const words = [...new Set(fold(query).split(/[\s"]+/))].sort((one, other) => other.length - one.length);
  const [longest = ""] = words;
  for (const piece of pieces) {
    const folded = fold(piece.text);
    if (words.every((word) => folded.includes(word)))
      yield* distinct(piece, foldedPositions(piece.text, folded, longest, query), longest.length);
  }
}

function hitsAt(
  piece: Piece,
  positions: Iterable<number>,
  length: number,
  { context, hitsPerPiece }: Search,
): Hit[] {
  const hits: Hit[] = [];
  for (const position of positions) {
    const last = hits.at(-1);
    if (last && position + length <= last.end) continue;
    if (last && hits.length >= hitsPerPiece) return hits.with(-1, { ...last, hasMore: true });
    const [start = 0, end = 0] = [position - context, position + length + context].map((edge) =>
      boundaryAt(piece.text, edge),
    );
    hits.push({ piece, start, end });
  }
  return hits;
}

/** Calls and many results are JSON, where quotes are escaped, and often all that is not ASCII. */
function spellingsOf(query: string): string[] {
  const inJson = JSON.stringify(query).slice(1, -1);
  const inAscii = inJson.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return [query, inJson, inAscii];
}

/** Where a folded spelling occurs in a text, leaving out the places that hold the query exactly. */
function* foldedPositions(text: string, folded: string, spelling: string, query: string): Generator<number> {
  const unfold = unfolder(text);
  for (const position of positionsOf(folded, spelling)) {
    const original = unfold(position);
    if (!text.startsWith(query, original)) yield original;
  }
}

function* positionsOf(text: string, needle: string): Generator<number> {
  if (!needle) return;
  for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + needle.length)) yield at;
}

/** The accents of Latin, Greek and Cyrillic, and the vowel points of Hebrew and Arabic, which writers leave out. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05bd\u064b-\u065f]/g;

/** Normalizes case, width, composition and accents, character by character. */
function fold(text: string): string {
  return text.normalize("NFKD").replace(OPTIONAL_MARKS, "").toLowerCase().toUpperCase();
}

/** Turns positions in `fold(text)`, given in rising order, into positions in `text`. */
function unfolder(text: string): (position: number) => number {
  const lengths = new Map<number, number>();
  let original = 0;
  let folded = 0;
  return (position) => {
    while (original < text.length) {
      const code = text.codePointAt(original) ?? 0;
      const length = lengths.get(code) ?? fold(String.fromCodePoint(code)).length;
      lengths.set(code, length);
      if (folded + length > position) break;
      folded += length;
      original += code > 0xffff ? 2 : 1;
    }
    return original;
  };
}
