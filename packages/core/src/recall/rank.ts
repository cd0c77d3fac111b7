// Ranks passages with BM25. A passage also gains from the terms around it, since an answer seldom repeats its question.

import type { IndexedHistory } from "../history/indexed.ts";
import type { Rank, StoreCall } from "../types/index.ts";
import { abortable } from "../util/abort.ts";
import { at, sum } from "../util/values.ts";
import { type Corpus, corpusOf, type Postings, passageAt, postingsOf } from "./corpus.ts";
import { type Passage, type Piece, textOf } from "./pieces.ts";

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
const LEAST_SCORE = 0.08;
/** Of a longer query, only the rarest terms count. This bounds the time. */
const MAX_TERMS = 32;
/** Scores are rounded, so that a trace of a distant term does not decide between equals. */
const SCORE_STEPS = 256;
const SCORE_BANDS = 16;

/**
 * The passages that match a query, best first, and newest first among equals. `pieces` are what may be searched, newest
 * first. The result depends on nothing but the arguments, and no work is done until it is read.
 */
export function* rankPassages(
  history: IndexedHistory,
  query: string,
  pieces: readonly Piece[],
): Generator<RankedPassage> {
  const corpus = corpusOf(pieces);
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
  const corpus = corpusOf(pieces);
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

type Scores = Record<"scores" | "coverage", Float32Array>;

function score({ entries }: IndexedHistory, query: string, corpus: Corpus): Scores {
  const { pieces, lengths } = corpus;
  const postings = postingsOf(corpus, query);
  const size = pieces.length;
  const rarity = (count: number): number => Math.log(1 + (size - count + 0.5) / (count + 0.5));
  // A query of common words alone says little, so it cannot be covered in full.
  const queryWeight = Math.max(
    rarity(1),
    sum(postings, ({ positions }) => rarity(Math.max(1, positions.length))),
  );
  const found = postings
    .filter(({ positions }) => positions.length > 0)
    .sort((one, other) => one.positions.length - other.positions.length);

  const scores = new Float32Array(size);
  const coverage = new Float32Array(size);
  const topic = new Float32Array(size);
  const gains = new Float32Array(size);
  const uses = new Float32Array(size);
  for (const term of found.slice(0, MAX_TERMS)) {
    const share = rarity(term.positions.length) / queryWeight;
    const weight = share * (1 + burstiness(term));
    spread(corpus, term, gains.fill(0), uses.fill(0));
    for (let position = 0; position < size; position++) {
      const gain = gains[position] ?? 0;
      scores[position] = (scores[position] ?? 0) + weight * gain;
      coverage[position] = (coverage[position] ?? 0) + share * (uses[position] || Math.min(1, gain));
    }
    addTopic(topic, uses, weight, gains);
  }

  const isAboutUser = ABOUT_USER.test(query);
  let best = 0;
  for (let position = 0; position < size; position++) {
    const own = scores[position] ?? 0;
    if (own === 0) continue;
    const substance = 1 - FEW_TERMS / ((lengths[position] ?? 0) + FEW_TERMS + 1);
    const bonus = isAboutUser && at(entries, at(pieces, position).item).isRequest ? USER_BONUS : 0;
    scores[position] = (own + TOPIC_WEIGHT * (topic[position] ?? 0)) * substance * (1 + bonus);
    best = Math.max(best, scores[position] ?? 0);
  }
  for (let position = 0; position < size; position++) {
    const value = scores[position] ?? 0;
    scores[position] =
      value > LEAST_SCORE * best ? Math.round((SCORE_STEPS * value) / best) / SCORE_STEPS : 0;
  }
  return { scores, coverage };
}

/** Writes what each passage gains from a term, in itself or in a neighbour, and marks the passages that use it. */
function spread(
  corpus: Corpus,
  { positions, counts }: Postings,
  gains: Float32Array,
  uses: Float32Array,
): void {
  const { lengths, usualLength, follows, asks } = corpus;
  const offer = (position: number, gain: number): void => {
    if (gain > (gains[position] ?? 0)) gains[position] = gain;
  };
  for (let index = 0; index < positions.length; index++) {
    const position = positions[index] ?? 0;
    const count = counts[index] ?? 0;
    const norm = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * (lengths[position] ?? 0)) / usualLength;
    const gain = (count * (SATURATION + 1)) / (count + SATURATION * norm);
    uses[position] = 1;
    offer(position, gain);
    if (follows[position]) offer(position - 1, gain * FROM_NEIGHBOUR);
    if (!follows[position + 1]) continue;
    offer(position + 1, gain * (asks[position] ? FROM_QUESTION : FROM_NEIGHBOUR));
    if (asks[position + 1] && follows[position + 2]) offer(position + 2, gain * AFTER_FOLLOW_UP);
  }
}

/** The share of a term's uses that repeat a recent one. A subject comes in bursts, while a filler is spread evenly. */
function burstiness({ positions, counts }: Postings): number {
  let repeats = 0;
  let previous = -Infinity;
  for (let index = 0; index < positions.length; index++) {
    const position = positions[index] ?? 0;
    if (counts[index] !== 1 || position - previous <= BURST) repeats++;
    previous = position;
  }
  return repeats / positions.length;
}

/** Adds to each passage how often a term is used around it. Nearer uses count for more, and many saturate. */
function addTopic(topic: Float32Array, uses: Float32Array, weight: number, scratch: Float32Array): void {
  // This keeps the carried value from becoming so small that arithmetic on it is slow.
  const floor = 1e-9;
  let carried = 0;
  for (let position = 0; position < uses.length; position++) {
    scratch[position] = carried;
    carried = (carried + (uses[position] ?? 0) + floor) * TOPIC_DECAY;
  }
  carried = 0;
  for (let position = uses.length - 1; position >= 0; position--) {
    carried = carried * TOPIC_DECAY + (uses[position] ?? 0) + floor;
    const around = carried + (scratch[position] ?? 0);
    topic[position] = (topic[position] ?? 0) + (weight * around * (SATURATION + 1)) / (around + SATURATION);
  }
}

/** The positions that have a score, best first. A page needs few, so they are sorted one band of scores at a time. */
function* bestFirst(scores: Float32Array): Generator<number> {
  for (let band = SCORE_BANDS; band > 0; band--) {
    const positions: number[] = [];
    for (let position = scores.length - 1; position >= 0; position--)
      if (Math.ceil((scores[position] ?? 0) * SCORE_BANDS) === band) positions.push(position);
    yield* positions.sort((one, other) => (scores[other] ?? 0) - (scores[one] ?? 0));
  }
}
