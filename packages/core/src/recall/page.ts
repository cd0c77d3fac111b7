import type { IndexedHistory } from "../history/indexed.ts";
import { withHeading } from "../history/markers.ts";
import { estimateTokens, LONG_TOKEN } from "../tokens/estimate.ts";
import { startOf } from "../util/text.ts";
import { sum } from "../util/values.ts";
import { bySpeaker, textOf } from "./pieces.ts";
import type { Hit } from "./search.ts";

const MORE_IN_ITEM = "; give this item with the query for its other matches";

interface Quote {
  heading: string;
  text: string;
}

/** How many ranked passages may be left for the next page, so that shorter ones can fill this one. */
const MAX_DEFERRED = 8;

/** Fills a page with the hits from `offset` on. Returns how many hits there are up to its end, and whether more follow. */
export function addHits(
  page: Page,
  history: IndexedHistory,
  hits: Iterable<Hit>,
  offset = 0,
): { end: number; hasMore: boolean } {
  const source = hits[Symbol.iterator]();
  const waiting: Hit[] = [];
  const take = (): Hit | undefined => waiting.shift() ?? source.next().value;
  let end = 0;
  let chosen: Hit[];
  // The earlier pages are filled again, since they decide what is left for this one.
  do {
    chosen = [];
    const deferred: Hit[] = [];
    let left = page.left;
    for (let hit = take(); hit; hit = take()) {
      const size = sum(quotesOf(history, hit), ({ heading, text }) => sizeOf(withHeading(heading, text)));
      if (size <= left || chosen.length === 0) {
        chosen.push(hit);
        left -= size;
      } else if (deferred.push(hit) > MAX_DEFERRED || hit.match) break;
    }
    waiting.unshift(...deferred);
    end += chosen.length;
  } while (end <= offset && waiting.length > 0);

  const shown = chosen.slice(Math.max(0, offset - (end - chosen.length)));
  for (const { heading, text } of inReadingOrder(shown).flatMap((hit) => quotesOf(history, hit)))
    if (!page.addWhole(heading, text)) page.addStart(heading, text);
  return { end, hasMore: waiting.length > 0 };
}

/** A reply makes sense only after its question, so ranked passages of adjacent items stand together, in order. */
function inReadingOrder(hits: readonly Hit[]): Hit[] {
  const runs: { rank: number; hits: Hit[] }[] = [];
  const ranked = [...hits.entries()].filter(([, { match }]) => !match);
  ranked.sort(([, one], [, other]) => one.piece.item - other.piece.item || offsetOf(one) - offsetOf(other));
  for (const [rank, hit] of ranked) {
    const run = runs.at(-1);
    const last = run?.hits.at(-1);
    if (run && last && hit.piece.item - last.piece.item <= 1) {
      run.rank = Math.min(run.rank, rank);
      if (last.piece === hit.piece && last.end === hit.start)
        run.hits.splice(-1, 1, { ...last, end: hit.end });
      else run.hits.push(hit);
    } else runs.push({ rank, hits: [hit] });
  }
  for (const [rank, hit] of hits.entries()) if (hit.match) runs.push({ rank, hits: [hit] });
  return runs.sort((one, other) => one.rank - other.rank).flatMap((run) => run.hits);
}

function offsetOf({ piece, start }: Pick<Hit, "piece" | "start">): number {
  return piece.start + start;
}

function quotesOf(history: IndexedHistory, hit: Hit): Quote[] {
  const { piece, match, hasMore } = hit;
  let turns = bySpeaker(history, hit);
  if (match) {
    // Only the match's own speaker is quoted, and a heading never divides the match.
    const own = turns.filter(({ start, end }) => start < match.end && match.start < end);
    const from = [...new Set(own.map((turn) => turn.from))].join(" and ");
    turns = own.slice(0, 1).map((first) => ({ ...first, from, end: own.at(-1)?.end ?? first.end }));
  }
  return turns.map((turn) => {
    // The offset also tells the model that this is not all of the text.
    const isWhole = turn.end - turn.start === piece.text.length;
    const place = isWhole ? "" : `, offset ${offsetOf(turn)}`;
    return {
      heading: `#${piece.item} ${turn.from}${place}${hasMore ? MORE_IN_ITEM : ""}`,
      text: textOf(turn),
    };
  });
}

function sizeOf(section: string): number {
  return estimateTokens(section) + 1;
}

/** Untrusted text under headings that it cannot forge, within a number of tokens. */
export class Page {
  readonly sections: string[] = [];
  #left: number;

  constructor(tokens: number) {
    this.#left = tokens;
  }

  get left(): number {
    return this.#left;
  }

  /** Adds the text if all of it fits, and says whether it did. */
  addWhole(heading: string, text: string): boolean {
    const section = withHeading(heading, text);
    const tokens = sizeOf(section);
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
