import { at, sum } from "../util/values.ts";
import { HEADER } from "./content.ts";
import type { Passage, Piece } from "./pieces.ts";
import { createTermReader } from "./terms.ts";

/** The passages that a query may find, oldest first. They are in columns, since there are too many for an object each. */
export interface Corpus {
  pieces: Piece[];
  ends: Int32Array;
  /** In terms. */
  lengths: Int32Array;
  usualLength: number;
  /** Whether it follows the passage before it in the conversation, with no item between them. */
  follows: Uint8Array;
  /** Whether it ends with a question. */
  asks: Uint8Array;
  /** The data of each piece's index. */
  indexes: Int32Array[];
}

/** The passages that hold a term, and how often each does. */
export interface Postings {
  term: number;
  positions: number[];
  counts: number[];
  /** Another term with the same slot in the table. */
  next: Postings | undefined;
}

const corpora = new WeakMap<readonly Piece[], Corpus>();

/** The passages of the pieces, which are given newest first. They are kept for as long as that list is. */
export function corpusOf(pieces: readonly Piece[]): Corpus {
  const known = corpora.get(pieces);
  if (known) return known;
  const readTerms = createTermReader();
  const size = sum(pieces, ({ content }) => content.index(readTerms).passages);
  const corpus: Corpus = {
    pieces: [],
    ends: new Int32Array(size),
    lengths: new Int32Array(size),
    usualLength: 0,
    follows: new Uint8Array(size),
    asks: new Uint8Array(size),
    indexes: [],
  };
  let lastItem = -Infinity;
  for (const piece of pieces.toReversed()) {
    const { data } = piece.content.index(readTerms);
    corpus.indexes.push(data);
    for (let cursor = 0; cursor < data.length; ) {
      const position = corpus.pieces.push(piece) - 1;
      const length = data[cursor + HEADER.length] ?? 0;
      corpus.ends[position] = data[cursor + HEADER.end] ?? 0;
      corpus.asks[position] = data[cursor + HEADER.asks] ?? 0;
      corpus.follows[position] = Number(piece.item - lastItem <= 1);
      corpus.lengths[position] = length;
      corpus.usualLength += length / size;
      lastItem = piece.item;
      cursor += HEADER.size + length;
    }
  }
  corpora.set(pieces, corpus);
  return corpus;
}

const SLOT_MASK = 0xfff;

/** The postings of each term of a query. */
export function postingsOf({ indexes }: Corpus, query: string): Postings[] {
  // Every term of the history is looked up, which a table does several times faster than a map.
  const table = new Array<Postings | undefined>(SLOT_MASK + 1).fill(undefined);
  const postings = [...new Set(createTermReader()(query))].map((term) => {
    const list = { term, positions: [], counts: [], next: table[term & SLOT_MASK] };
    table[term & SLOT_MASK] = list;
    return list;
  });
  let position = 0;
  for (const data of postings.length > 0 ? indexes : []) {
    for (let cursor = 0; cursor < data.length; position++) {
      const start = cursor + HEADER.size;
      cursor = start + (data[cursor + HEADER.length] ?? 0);
      count(table, data, start, cursor, position);
    }
  }
  return postings;
}

function count(
  table: readonly (Postings | undefined)[],
  terms: Int32Array,
  start: number,
  end: number,
  position: number,
): void {
  for (let cursor = start; cursor < end; cursor++) {
    const term = terms[cursor] ?? 0;
    let list = table[term & SLOT_MASK];
    while (list !== undefined && list.term !== term) list = list.next;
    if (list === undefined) continue;
    const last = list.positions.length - 1;
    if (last >= 0 && list.positions[last] === position) list.counts[last] = (list.counts[last] ?? 0) + 1;
    else {
      list.positions.push(position);
      list.counts.push(1);
    }
  }
}

export function passageAt({ pieces, ends }: Corpus, position: number): Passage {
  const piece = at(pieces, position);
  const start = pieces[position - 1] === piece ? ends[position - 1] : 0;
  return { piece, start: start ?? 0, end: ends[position] ?? 0 };
}
