import { findCheckpoint } from "../checkpoint/find.ts";
import type { IndexedHistory } from "../history/indexed.ts";
import { withHeading } from "../history/markers.ts";
import type { Sizing, Views } from "../measure/views.ts";
import { estimateTokens, LONG_TOKEN } from "../tokens/estimate.ts";
import type { Emit, Store } from "../types/index.ts";
import { Warnings } from "../util/log.ts";
import { startOf } from "../util/text.ts";
import { at } from "../util/values.ts";
import { type Piece, piecesOf, QUOTING, removedPieces } from "./pieces.ts";
import { readQuestion } from "./question.ts";
import { findHits, type Hit } from "./search.ts";

const PAGE_SHARE = 1 / 16;
const LARGEST_PAGE = 4000;
const SMALLEST_PAGE = 200;
/** What the opening lines take of a page. */
const OPENING_TOKENS = 80;
const CONTEXT = 120;
const HITS_PER_PIECE = 3;

const MORE_IN_ITEM = "; give this item with the query for its other matches";
const KEPT_VIEW =
  "This history holds an earlier view: what that left out is gone, and older item numbers have moved.";

interface Answer {
  opening: string;
  /** The offset of the next page, if there is one. */
  next?: number | undefined;
}

export interface RecallDependencies {
  store: Store;
  views: Views;
  emit: Emit;
}

/** Answers one call of the recall tool from this history alone. The answer is small compared with the window. */
export async function recall(
  { store, views, emit }: RecallDependencies,
  history: IndexedHistory,
  input: unknown,
  signal: AbortSignal | undefined,
): Promise<string> {
  signal?.throwIfAborted();
  const question = readQuestion(input, history.entries.length);
  if ("mistake" in question) return question.mistake;

  const { item, query, offset } = question;
  const tokens = pageTokens(views.capacity(history, await views.limits(history, signal))) - OPENING_TOKENS;
  const page = new Page(tokens);
  const { warn } = new Warnings(emit, history);
  const pieces =
    item === undefined
      ? [
          ...removedPieces(
            history,
            (await findCheckpoint(store, history, { signal, warn })).checkpoint?.layout,
          ),
        ]
      : piecesOf(history, item);

  const context = Math.min(CONTEXT, Math.floor(tokens / 4));
  const hitsPerPiece = item === undefined ? HITS_PER_PIECE : Infinity;
  const { opening, next } =
    query === undefined
      ? showItem(page, history, pieces, offset)
      : showHits(page, findHits(pieces, { query, context, hitsPerPiece }), offset);

  // Our own sentences come first, so that quoted text cannot imitate them.
  const sentences = [
    opening,
    next !== undefined && `For more, call again with offset ${next}.`,
    history.entries.some(({ blocks }) => blocks.includes("conversation-record")) && KEPT_VIEW,
    page.sections.length > 0 && QUOTING,
  ];
  return [sentences.filter(Boolean).join(" "), ...page.sections].join("\n");
}

function pageTokens({ capacity, ratio }: Pick<Sizing, "capacity" | "ratio">): number {
  const share = (PAGE_SHARE * capacity.ceiling) / Math.max(ratio, 1);
  return Math.floor(Math.min(Math.max(share, SMALLEST_PAGE), LARGEST_PAGE));
}

function showItem(page: Page, history: IndexedHistory, pieces: readonly Piece[], offset: number): Answer {
  const last = pieces.at(-1);
  if (!last) return { opening: "This item holds no text." };
  const length = last.start + last.text.length;
  if (offset >= length) return { opening: `Item #${last.item} has only ${length} characters.` };

  let end = offset;
  for (const piece of pieces) {
    const rest = piece.text.slice(end - piece.start);
    if (!rest) continue;
    end += page.addStart(piece.from + callerOf(history, piece), rest);
    if (end < piece.start + piece.text.length) break;
  }
  return {
    opening: `Item #${last.item}, characters ${offset} to ${end} of ${length}.`,
    next: end < length ? end : undefined,
  };
}

/** The record refers to a call by its result, so the result must say where the call is. */
function callerOf({ roundOf }: IndexedHistory, { item, index }: Piece): string {
  const exchange = at(roundOf, item).exchanges.find(({ results }) =>
    results.some((result) => result.item === item && result.index === index),
  );
  return exchange ? `, called in #${exchange.call.item}` : "";
}

function showHits(page: Page, hits: Iterable<Hit>, offset: number): Answer {
  const opening =
    "Matches, best and newest first. To read on from one, give its item and offset without a query.";
  let position = 0;
  for (const { piece, start, end, hasMore } of hits) {
    if (position++ < offset) continue;
    const heading = `#${piece.item} ${piece.from}, offset ${piece.start + start}${hasMore ? MORE_IN_ITEM : ""}`;
    const text = piece.text.slice(start, end);
    if (page.sections.length === 0) page.addStart(heading, text);
    else if (!page.addWhole(heading, text)) return { opening, next: position - 1 };
  }
  if (page.sections.length > 0) return { opening };
  return {
    opening:
      position > 0
        ? `There are only ${position} matches.`
        : "No match. The query is plain text, not a pattern: try fewer words.",
  };
}

/** Untrusted text under headings that it cannot forge, within a number of tokens. */
class Page {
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
