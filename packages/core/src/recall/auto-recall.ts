// Searches for each new message of the user's, as if the model had called the tool. What is found for a message depends
// only on the layout and the history up to it, so later requests and other processes find the same, and nothing is stored.

import { userWords } from "../history/authors.ts";
import { type IndexedHistory, indexHistory } from "../history/indexed.ts";
import { renderBlock } from "../history/markers.ts";
import type { History } from "../history/reader.ts";
import type { Call, Recaller } from "../measure/views.ts";
import { estimateTokens } from "../tokens/estimate.ts";
import { contentOf } from "../tokens/parts.ts";
import type { Layout, Settings } from "../types/index.ts";
import { Lru, MEBIBYTE } from "../util/lru.ts";
import { sentencesOf } from "../util/sentences.ts";
import { endOf, startOf } from "../util/text.ts";
import { at } from "../util/values.ts";
import { sentIndexes } from "../view/layout.ts";
import type { Recalled } from "../view/project.ts";
import { addHits, Page } from "./page.ts";
import { type Passage, type Piece, QUOTING, removedPieces, textOf } from "./pieces.ts";
import { rankPassages, rankWith } from "./rank.ts";
import { distinct } from "./search.ts";

const PREFACE = `Older parts of this conversation that may bear on the user's message. Later messages overrule them. ${QUOTING}`;
const FRAME_TOKENS = 50;
/** Less than this holds no passage worth having. */
const LEAST_TOKENS = 60;
/** People put their question before or after what they paste, so this much of each end of a message is the query. */
const QUERY_END = 500;
const HITS_PER_PIECE = 3;
/** One of the best few passages must cover this share of the query, or nothing is added. */
const LEAST_COVERAGE = 0.4;
const BEST_FEW = 5;
const LEAST_SCORE = 0.4;
const MAX_PASSAGES = 60;

export class AutoRecall implements Recaller {
  readonly #settings: Pick<Settings, "rank">;
  /** By checkpoint and message. The text is empty if nothing was found. */
  readonly #found = new Lru<string>(4 * MEBIBYTE);

  constructor(settings: Pick<Settings, "rank">) {
    this.#settings = settings;
  }

  async recall(call: Call, layout: Layout, checkpoint: string): Promise<Recalled> {
    const { entries, keys } = call.history;
    const recalled = new Map<number, string>();
    if (!layout.recall) return recalled;
    const { from, tokens } = layout.recall;
    let indexed: IndexedHistory | undefined;
    // The messages of one turn share the budget.
    let left = tokens;
    for (let item = Math.max(from, layout.cut); item < entries.length; item++) {
      const { role, isRequest } = at(entries, item);
      if (role === "assistant") left = tokens;
      if (!isRequest || left < FRAME_TOKENS + LEAST_TOKENS) continue;
      const key = `${checkpoint} ${keys[item]}`;
      let block = this.#found.get(key);
      if (block === undefined) {
        indexed ??= indexHistory(call.history);
        const passages = await this.#search(call, indexed, userWords(indexed, item), layout);
        const shown = passages.length > 0 ? [...textsUpTo(indexed, layout, item), ...recalled.values()] : [];
        block = renderPassages(indexed, passages, shown, left);
        this.#found.set(key, block, 2 * block.length);
      }
      if (!block) continue;
      recalled.set(item, block);
      // This is needed only if the same turn has another message.
      if (entries[item + 1]?.role !== "assistant") left -= estimateTokens(block);
    }
    return recalled;
  }

  async #search(call: Call, history: IndexedHistory, message: string, layout: Layout): Promise<Passage[]> {
    const pieces = removedPieces(history, layout);
    const query =
      message.length > 2 * QUERY_END
        ? `${startOf(message, QUERY_END)}\n${endOf(message, QUERY_END)}`
        : message;
    if (!query || pieces.length === 0) return [];
    const { rank } = this.#settings;
    const custom = rank && (await rankWith(rank, history, query, pieces, call));
    if (custom) return custom.slice(0, MAX_PASSAGES);
    // The chat around a question dilutes it, so the question alone is tried as well.
    for (const text of new Set([query, questionsIn(query)])) {
      const passages = goodMatches(history, text, pieces);
      if (passages.length > 0) return passages;
    }
    return [];
  }
}

function questionsIn(message: string): string {
  return message
    .split("\n")
    .flatMap((line) => sentencesOf(line).map(({ start, end }) => line.slice(start, end)))
    .filter((sentence) => /[?？؟]/.test(sentence.slice(-3)))
    .join(" ");
}

function goodMatches(history: IndexedHistory, query: string, pieces: readonly Piece[]): Passage[] {
  const passages: Passage[] = [];
  let isCovered = false;
  for (const passage of query ? rankPassages(history, query, pieces) : []) {
    if (passage.score < LEAST_SCORE || passages.length >= (isCovered ? MAX_PASSAGES : BEST_FEW)) break;
    isCovered ||= passage.coverage >= LEAST_COVERAGE;
    passages.push(passage);
  }
  return isCovered ? passages : [];
}

/** What the model has read by the time it reaches the end of an item. */
function textsUpTo({ entries }: History, layout: Layout, last: number): string[] {
  const sent = sentIndexes(layout, last + 1).flatMap((item) =>
    at(entries, item).parts.map((part, index) => {
      const edit = layout.edits[item]?.[index];
      return edit === undefined ? contentOf(part) : (edit ?? "");
    }),
  );
  return [layout.record ?? "", ...sent];
}

/** The block of the passages that the view does not show yet, or no text if there are none. */
function renderPassages(
  history: IndexedHistory,
  passages: readonly Passage[],
  shown: readonly string[],
  tokens: number,
): string {
  const fresh = passages.filter((passage) => {
    const { parts, blocks } = at(history.entries, passage.piece.item);
    // Reasoning was never meant to be read back as a message, and our own blocks only repeat the conversation.
    if (at(parts, passage.piece.index).type === "reasoning" || blocks[passage.piece.index]) return false;
    const text = textOf(passage).trim();
    return !shown.some((other) => other.includes(text));
  });
  const page = new Page(tokens - FRAME_TOKENS);
  addHits(page, history, distinct(fresh, HITS_PER_PIECE));
  return page.sections.length > 0
    ? renderBlock("recalled-passages", [PREFACE, ...page.sections].join("\n"))
    : "";
}
