import { boundaryAt } from "../util/text.ts";
import { LONGEST_PASSAGE } from "./content.ts";
import { type Passage, type Piece, textOf } from "./pieces.ts";
import { fold } from "./terms.ts";

/** A passage that answers a query. */
export interface Hit extends Passage {
  /** Where the query itself stands in the piece, if it does. */
  match?: { start: number; end: number };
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

/** Exact matches, then those in another spelling, then the ranked passages. Nothing is listed twice. */
export function findHits(
  pieces: readonly Piece[],
  search: Search,
  ranked: Iterable<Passage>,
): Generator<Hit> {
  return distinct(candidates(pieces, search, ranked), search.hitsPerPiece);
}

function* candidates(pieces: readonly Piece[], search: Search, ranked: Iterable<Passage>): Generator<Hit> {
  const { query } = search;
  const spellings = spellingsOf(query).map(fold).filter(Boolean).map(escapePattern);
  const anySpelling = spellings.length > 0 ? new RegExp([...new Set(spellings)].join("|"), "gi") : undefined;
  const alike = anySpelling ? pieces.filter(({ content }) => content.folded.search(anySpelling) >= 0) : [];
  // Folding leaves ASCII as it is, so one pass over the history is enough for such a query.
  const exact = (/\P{ASCII}/u.test(query) ? pieces : alike).filter(({ text }) => text.includes(query));
  function* hitsIn(holders: Piece[], find: (piece: Piece) => Iterable<Range>, isInsideWord: boolean) {
    for (const piece of holders) yield* hitsAt(piece, find(piece), search, isInsideWord);
  }

  // Whoever asks for "cat" wants "cats" before "education". Yet if the query occurs at all, the first hit shows it.
  const literal = ({ text }: Piece) => exactRanges(text, query);
  const startsNoWord = hitsIn(exact, literal, false).next().done === true;
  yield* hitsIn(exact, literal, startsNoWord);

  const respelled = ({ text, content }: Piece) =>
    anySpelling ? foldedRanges(text, content.folded, anySpelling) : [];
  yield* hitsIn(alike, respelled, false);
  yield* ranked;
  yield* hitsIn(exact, literal, true);
  yield* hitsIn(alike, respelled, true);
}

/** Leaves out what an earlier hit shows, and all but the first few hits of a piece. */
export function* distinct(hits: Iterable<Hit>, hitsPerPiece: number): Generator<Hit> {
  const texts = new Set<string>();
  const listed = new Map<Piece, Listed>();
  for (let hit of hits) {
    const earlier = listed.get(hit.piece) ?? { count: 0, shown: new Uint8Array(hit.piece.text.length) };
    if (earlier.count >= hitsPerPiece) continue;
    // A match is new if any of it is. A passage is new if most of it is.
    const { start, end } = hit.match ?? hit;
    const seen = earlier.shown.subarray(start, end).reduce((total, flag) => total + flag, 0);
    // A file that was read many times is worth showing once.
    const text = textOf(hit);
    if (seen >= (end - start) * (hit.match ? 1 : 0.5) || texts.has(text)) continue;
    if (!hit.match) {
      hit = {
        ...hit,
        start: earlier.shown.indexOf(0, start),
        end: earlier.shown.lastIndexOf(0, end - 1) + 1,
      };
      if (earlier.shown.subarray(hit.start, hit.end).includes(1)) continue;
    }
    texts.add(text);
    earlier.count++;
    earlier.shown.fill(1, hit.start, hit.end);
    listed.set(hit.piece, earlier);
    yield hit;
  }
}

interface Listed {
  count: number;
  /** For each character of the piece, whether a hit shows it. */
  shown: Uint8Array;
}

type Range = Pick<Passage, "start" | "end">;

const LOWER_CASE_PAIR = /^\p{Ll}{2}$/u;

function hitsAt(
  piece: Piece,
  matches: Iterable<Range>,
  { context, hitsPerPiece }: Search,
  isInsideWord: boolean,
): Hit[] {
  const { text } = piece;
  // A short message is shown whole, unless the page is very small.
  const reach = text.length <= Math.min(LONGEST_PASSAGE, 5 * context) ? text.length : context;
  const hits: Hit[] = [];
  for (const match of matches) {
    const last = hits.at(-1);
    if (last && match.end <= last.end) continue;
    const joint = text.slice(Math.max(0, match.start - 1), match.start + 1);
    if ((LOWER_CASE_PAIR.test(joint) && text[match.start - 2] !== "\\") !== isInsideWord) continue;
    if (last && hits.length >= hitsPerPiece) return hits.with(-1, { ...last, hasMore: true });
    const [start, end] = [boundaryAt(text, match.start - reach), boundaryAt(text, match.end + reach)];
    hits.push({ piece, start, end, match });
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

function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

function* exactRanges(text: string, query: string): Generator<Range> {
  for (let start = text.indexOf(query); start >= 0; start = text.indexOf(query, start + query.length))
    yield { start, end: start + query.length };
}

function* foldedRanges(text: string, folded: string, pattern: RegExp): Generator<Range> {
  const unfold = folded === text ? (position: number) => position : unfolder(text);
  for (const { 0: match, index } of folded.matchAll(pattern)) {
    const start = unfold(index);
    yield { start, end: Math.max(start + 1, unfold(index + match.length)) };
  }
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
