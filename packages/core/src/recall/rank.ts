// Ranks passages with BM25. A passage also gains from the terms around it, since an answer seldom repeats its question.

import type { IndexedHistory } from "../history/indexed.ts";
import type { Rank, StoreCall } from "../types/index.ts";
import { abortable } from "../util/abort.ts";
import { at, sum } from "../util/values.ts";
import { type Passage, type Piece, textOf } from "./pieces.ts";
import { createTermReader } from "./terms.ts";

export interface RankedPassage extends Passage {
  /** Orders the passages of one query. The best has 1. */
  score: number;
  /**
   * The share of the query that the passage and its neighbours hold, from 0 to 1, with rare words counting for more.
   * Unlike the score, it can be compared across queries.
   */
  coverage: number;
}

/** BM25's `k1` and `b`. */
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.6;
/** The share of a term's weight that a passage gets if only its neighbour has the term. */
const FROM_QUESTION = 0.6;
const FROM_NEIGHBOUR = 0.35;
/** The same for the answer to a question that was asked in return, such as "Which one?". */
const AFTER_FOLLOW_UP = 0.5;
/** A passage of about this many terms loses half its score, since so few can hardly hold an answer. */
const FEW_TERMS = 2;
/** How much the subject of the surrounding talk counts, and how much of that is left after each passage. */
const TOPIC_WEIGHT = 0.3;
const TOPIC_DECAY = 0.8;
/** How many passages apart two uses of a term may be to belong together. */
const BURST = 5;
/** What the user's passages gain when the query is about the user. */
const USER_BONUS = 0.25;
const ABOUT_USER = /\b(?:I|[Mm]y|[Tt]he user)\b/;
/** A passage with less than this share of the best score is left out. */
const LEAST_SCORE = 0.15;
/** Of a longer query, only the rarest terms count. This bounds the time. */
const MAX_TERMS = 32;

/**
 * The passages that match a query, best first, and newest first among equals. `pieces` are what may be searched, newest
 * first. The result depends on nothing but the arguments, and no work is done until it is read.
 */
export function* rankPassages(
  history: IndexedHistory,
  query: string,
  pieces: readonly Piece[],
): Generator<RankedPassage> {
  const corpus = scan(pieces, query);
  const { scores, coverage } = score(history, query, corpus);
  for (const position of bestFirst(scores))
    yield { ...passageAt(corpus, position), score: scores[position] ?? 0, coverage: coverage[position] ?? 0 };
}

/** The passages as the caller's function ranks them, or `undefined` after a warning if it fails. */
export async function rankWith(
  rank: Rank,
  history: IndexedHistory,
  query: string,
  pieces: readonly Piece[],
  { signal, warn }: StoreCall,
): Promise<Passage[] | undefined> {
  const corpus = scan(pieces, query);
  const all = corpus.pieces.map((_, position) => passageAt(corpus, position));
  if (all.length === 0) return [];
  const builtIn = score(history, query, corpus).scores;
  const passages = all.map((passage, position) => ({
    item: passage.piece.item,
    text: textOf(passage),
    score: builtIn[position] ?? 0,
  }));
  const giveUp = (problem: string): undefined => {
    warn("rank-failed", `Option "rank" ${problem}, so the built-in ranking was used.`);
  };
  let scores: readonly number[];
  try {
    scores = await abortable(rank({ query, passages, signal, context: history.context }), signal);
  } catch {
    signal?.throwIfAborted();
    // The error's message is left out, since it may quote the conversation.
    return giveUp("threw an error");
  }
  if (scores?.length !== all.length || !Array.from(scores).every(Number.isFinite))
    return giveUp(`did not return a finite number for each of the ${all.length} passages`);
  return all
    .map((passage, position) => ({ ...passage, score: at(scores, position) }))
    .filter(({ score }) => score > 0)
    .reverse()
    .sort((one, other) => other.score - one.score);
}

/** All passages, oldest first, in columns. A long history has too many to make an object of each. */
interface Corpus {
  pieces: Piece[];
  ends: number[];
  lengths: number[];
  /** For each term of the query, the passages that hold it. */
  postings: Posting[][];
}

interface Posting {
  position: number;
  count: number;
}

const FILTER_MASK = 0xfff;

function scan(pieces: readonly Piece[], query: string): Corpus {
  const readTerms = createTermReader();
  const postings = new Map(readTerms(query).map((term): [number, Posting[]] => [term, []]));
  // This rules out nearly every term of the history sooner than the map could.
  const filter = new Uint8Array(FILTER_MASK + 1);
  for (const term of postings.keys()) filter[term & FILTER_MASK] = 1;

  const corpus: Corpus = { pieces: [], ends: [], lengths: [], postings: [...postings.values()] };
  for (const piece of pieces.toReversed()) {
    const index = piece.content.index(readTerms);
    for (let cursor = 0; cursor < index.length; ) {
      const position = corpus.pieces.push(piece) - 1;
      corpus.ends.push(index[cursor++] ?? 0);
      const length = index[cursor++] ?? 0;
      corpus.lengths.push(length);
      for (const end = cursor + length; cursor < end; cursor++) {
        const term = index[cursor] ?? 0;
        const list = filter[term & FILTER_MASK] ? postings.get(term) : undefined;
        if (!list) continue;
        const last = list.at(-1);
        if (last?.position === position) last.count++;
        else list.push({ position, count: 1 });
      }
    }
  }
  return corpus;
}

function passageAt({ pieces, ends }: Corpus, position: number): Passage {
  const piece = at(pieces, position);
  return {
    piece,
    start: pieces[position - 1] === piece ? at(ends, position - 1) : 0,
    end: at(ends, position),
  };
}

function score(
  { entries }: IndexedHistory,
  query: string,
  corpus: Corpus,
): Record<"scores" | "coverage", Float64Array> {
  const { pieces, lengths, postings } = corpus;
  const size = pieces.length;
  const usualLength = sum(lengths, (length) => length) / size;
  const rarity = (count: number): number => Math.log(1 + (size - count + 0.5) / (count + 0.5));
  const found = postings.filter((list) => list.length > 0).sort((one, other) => one.length - other.length);
  // A query of common words alone says little, so it cannot be covered in full.
  const queryWeight = Math.max(
    rarity(1),
    sum(postings, (list) => rarity(Math.max(1, list.length))),
  );

  const scores = new Float64Array(size);
  const coverage = new Float64Array(size);
  const topic = new Float64Array(size);
  const gains = new Float64Array(size);
  const counts = new Float64Array(size);
  for (const list of found.slice(0, MAX_TERMS)) {
    const share = rarity(list.length) / queryWeight;
    const weight = rarity(list.length) * (1 + burstiness(list));
    gains.fill(0);
    counts.fill(0);
    const offer = (position: number, gain: number): void => {
      gains[position] = Math.max(gains[position] ?? 0, gain);
    };
    for (const { position, count } of list) {
      const norm = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * at(lengths, position)) / usualLength;
      const gain = (count * (SATURATION + 1)) / (count + SATURATION * norm);
      counts[position] = 1;
      offer(position, gain);
      if (areAdjacent(pieces, position - 1)) offer(position - 1, gain * FROM_NEIGHBOUR);
      if (!areAdjacent(pieces, position)) continue;
      offer(position + 1, gain * (isQuestion(corpus, position) ? FROM_QUESTION : FROM_NEIGHBOUR));
      if (areAdjacent(pieces, position + 1) && isQuestion(corpus, position + 1))
        offer(position + 2, gain * AFTER_FOLLOW_UP);
    }
    addTopic(topic, counts, weight);
    for (let position = 0; position < size; position++) {
      const gain = gains[position] ?? 0;
      if (gain === 0) continue;
      scores[position] = (scores[position] ?? 0) + weight * gain;
      coverage[position] = (coverage[position] ?? 0) + share * (counts[position] || Math.min(1, gain));
    }
  }

  const userBonus = ABOUT_USER.test(query) ? USER_BONUS : 0;
  let best = 0;
  for (let position = 0; position < size; position++) {
    let value = scores[position] ?? 0;
    if (value === 0) continue;
    value += TOPIC_WEIGHT * (topic[position] ?? 0);
    value *= 1 - FEW_TERMS / (at(lengths, position) + FEW_TERMS + 1);
    if (userBonus && at(entries, at(pieces, position).item).isRequest) value *= 1 + userBonus;
    scores[position] = value;
    best = Math.max(best, value);
  }
  return { scores: scores.map((value) => (value > LEAST_SCORE * best ? value / best : 0)), coverage };
}

/** The share of a term's uses that repeat a recent one. A subject comes in bursts, while a filler is spread evenly. */
function burstiness(list: readonly Posting[]): number {
  const repeats = list.filter(
    ({ position, count }, index) => count > 1 || position - (list[index - 1]?.position ?? -Infinity) <= BURST,
  );
  return repeats.length / list.length;
}

/** Whether the next passage follows this one in the conversation, with no item between them. */
function areAdjacent(pieces: readonly Piece[], position: number): boolean {
  return (
    position >= 0 &&
    position + 1 < pieces.length &&
    at(pieces, position + 1).item - at(pieces, position).item <= 1
  );
}

function isQuestion({ pieces, ends }: Corpus, position: number): boolean {
  const end = at(ends, position);
  return /[?？؟]/.test(at(pieces, position).text.slice(Math.max(0, end - 4), end));
}

/** Adds to each passage how often a term occurs around it. Nearer occurrences count for more, and many saturate. */
function addTopic(topic: Float64Array, counts: Float64Array, weight: number): void {
  const before = new Float32Array(counts.length);
  let carried = 0;
  // The constant keeps the carried value from becoming so small that arithmetic on it is slow.
  for (let position = 0; position < counts.length; position++) {
    before[position] = carried;
    carried = (carried + (counts[position] ?? 0) + 1e-9) * TOPIC_DECAY;
  }
  carried = 0;
  for (let position = counts.length - 1; position >= 0; position--) {
    carried = carried * TOPIC_DECAY + (counts[position] ?? 0) + 1e-9;
    const around = carried + (before[position] ?? 0);
    topic[position] = (topic[position] ?? 0) + (weight * around * (SATURATION + 1)) / (around + SATURATION);
  }
}

const POSITIONS = 2 ** 30;
const SCORE_STEPS = 2 ** 20;

/** The positions that have a score. Each is packed into one number with it, which sorts many times faster. */
function* bestFirst(scores: Float64Array): Generator<number> {
  const keys = scores
    .map((value, position) => value && Math.ceil(value * SCORE_STEPS) * POSITIONS + position)
    .sort();
  for (const key of keys.reverse()) {
    if (key === 0) return;
    yield key % POSITIONS;
  }
}
