import { findCheckpoint } from "../checkpoint/find.ts";
import type { IndexedHistory } from "../history/indexed.ts";
import type { Sizing, Views } from "../measure/views.ts";
import { estimateTokens } from "../tokens/estimate.ts";
import type { Emit, Settings, Store } from "../types/index.ts";
import { Warnings } from "../util/log.ts";
import { at } from "../util/values.ts";
import { addHits, Page } from "./page.ts";
import { bySpeaker, type Piece, piecesOf, QUOTING, removedPieces } from "./pieces.ts";
import { readQuestion } from "./question.ts";
import { rankPassages, rankWith } from "./rank.ts";
import { findHits, type Hit } from "./search.ts";

const PAGE_SHARE = 1 / 16;
const LARGEST_PAGE = 4000;
const SMALLEST_PAGE = 200;
const CONTEXT = 120;
const HITS_PER_PIECE = 3;

const MATCHES = "Best matches first; a higher item # is newer.";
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
  settings: Pick<Settings, "rank">;
  emit: Emit;
}

/** Answers one call of the recall tool from this history alone. The answer is small compared with the window. */
export async function recall(
  { store, views, settings, emit }: RecallDependencies,
  history: IndexedHistory,
  input: unknown,
  signal: AbortSignal | undefined,
): Promise<string> {
  signal?.throwIfAborted();
  const question = readQuestion(input, history.entries.length);
  if ("mistake" in question) return question.mistake;

  const { item, query, offset } = question;
  const isView = history.entries.some(({ blocks }) => blocks.includes("conversation-record"));
  // Our own sentences come first, so that quoted text cannot imitate them.
  const introduce = ({ opening, next }: Answer, isQuoting: boolean): string =>
    [
      opening,
      next !== undefined && `For more, call again with offset ${next}.`,
      isView && KEPT_VIEW,
      isQuoting && QUOTING,
    ]
      .filter(Boolean)
      .join(" ");
  const size = pageTokens(views.capacity(history, await views.limits(history, signal)));
  const tokens = size - estimateTokens(introduce({ opening: MATCHES, next: 1e6 }, true));
  const page = new Page(tokens);
  const { warn } = new Warnings(emit, history);
  const pieces =
    item === undefined
      ? removedPieces(history, (await findCheckpoint(store, history, { signal, warn })).checkpoint?.layout)
      : piecesOf(history, item);

  let answer: Answer;
  if (query === undefined) answer = showItem(page, history, pieces, offset);
  else {
    const context = Math.min(CONTEXT, Math.floor(tokens / 4));
    const hitsPerPiece = item === undefined ? HITS_PER_PIECE : Infinity;
    const newestFirst = item === undefined ? pieces : pieces.toReversed();
    const custom =
      settings.rank && (await rankWith(settings.rank, history, query, newestFirst, { signal, warn }));
    const ranked = custom ?? rankPassages(history, query, newestFirst);
    answer = showHits(page, history, findHits(pieces, { query, context, hitsPerPiece }, ranked), offset);
  }
  return [introduce(answer, page.sections.length > 0), ...page.sections].join("\n");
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
  const turns = pieces.flatMap((piece) => bySpeaker(history, { piece, start: 0, end: piece.text.length }));
  for (const { piece, from, end: turnEnd } of turns) {
    const rest = piece.text.slice(end - piece.start, turnEnd);
    if (!rest) continue;
    end += page.addStart(from + callerOf(history, piece), rest);
    if (end < piece.start + turnEnd) break;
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

function showHits(page: Page, history: IndexedHistory, hits: Iterable<Hit>, offset: number): Answer {
  const { end, hasMore } = addHits(page, history, hits, offset);
  if (page.sections.length > 0) return { opening: MATCHES, next: hasMore ? end : undefined };
  return {
    opening:
      end > 0
        ? `There are only ${end} matches.`
        : "No match. The query is plain text, not a pattern: try other words.",
  };
}
