import { type Span, spansOf } from "../history/authors.ts";
import { citedItems, renumberCitations, withoutCitations } from "../history/citations.ts";
import type { IndexedHistory } from "../history/indexed.ts";
import type { Redact } from "../history/redact.ts";
import type { Round } from "../history/rounds.ts";
import { estimateTokens } from "../tokens/estimate.ts";
import { contentOf, isSealed, mediaOf, nonTextTokens } from "../tokens/parts.ts";
import type { Author, Part } from "../types/index.ts";
import { sha256 } from "../util/hash.ts";
import { excerpt, startOf } from "../util/text.ts";
import { at, range, sum } from "../util/values.ts";

/** A piece of a transcript that has one speaker. */
export interface Passage {
  from: string;
  text: string;
  /** Its size as shown, by the fixed estimator, so that chunk boundaries never move. */
  tokens: number;
  /** Whether only its start and its end are shown. */
  isAbridged: boolean;
  /** Identifies its content without hashing it again. */
  id: string;
  /** The id under which earlier releases cached it. That one changes with the item's ids and signatures. */
  legacyId: string;
  /** The item that it is from. */
  item?: number | undefined;
  /** The items that its text cites, if we or the summarizer wrote it. */
  cites?: readonly number[];
  /** Whether it is a call or a result, which may be JSON. */
  isToolText?: boolean;
  /** Whether it holds project rules that the view keeps anyway. */
  staysInView?: boolean;
  /** Its text by author, unless the user wrote all of it. Chunks still end where they would without this. */
  sections?: readonly Passage[];
}

/** How a transcript is divided. */
export interface Chunking {
  chunkTokens: number;
  redact: Redact;
}

const HEADING_TOKENS = 8;
const MAX_TOOL_TOKENS = 2000;

export function passageOf(from: string, text: string): Passage {
  const id = from + sha256(text);
  return { from, text, tokens: estimateTokens(text), isAbridged: false, id, legacyId: id };
}

function withSuffix(
  { id, legacyId }: Pick<Passage, "id" | "legacyId">,
  suffix: string,
): Pick<Passage, "id" | "legacyId"> {
  return { id: id + suffix, legacyId: legacyId + suffix };
}

export const SUMMARY_SPEAKER = "notes on one stretch of the conversation";
export const ACTIVITY_SPEAKER = "log of the newest tool calls";
export const REQUEST_SPEAKER = "request of the user, repeated for context";
export const AUTHOR_SPEAKERS: Readonly<Record<Author, string>> = {
  user: "user",
  harness: "application",
  instructions: "project rules",
};
export const RULES_LEFT_OUT = "The project rules are left out here, since the assistant still has them.";

/** Its id leaves the cited numbers out, so that it stays the same when the history's indexes shift. */
export function summaryPassage(summary: string): Passage {
  const cites = citedItems(summary);
  const id = SUMMARY_SPEAKER + sha256(withPositions(summary, cites));
  return { ...passageOf(SUMMARY_SPEAKER, summary), id, cites };
}

export function activityPassage(lines: string): Passage {
  return { ...passageOf(ACTIVITY_SPEAKER, lines), cites: (lines.match(/(?<=^#)\d+/gm) ?? []).map(Number) };
}

/** The items that a summary of these passages may cite. */
export function citableItems(passages: readonly Passage[]): number[] {
  return passages.flatMap(({ item, cites = [] }) => item ?? cites);
}

/** Replaces each cited item with its position in a list. */
export function withPositions(summary: string, items: readonly number[]): string {
  const positions = new Map(items.map((item, position) => [item, position]));
  return renumberCitations(summary, (item) => positions.get(item));
}

/** The passages as the summarizer gets them. */
export function shownPassages(passages: readonly Passage[]): Passage[] {
  return passages
    .flatMap((passage) => passage.sections ?? passage)
    .map((passage) =>
      passage.staysInView ? { ...passageOf(passage.from, RULES_LEFT_OUT), staysInView: true } : passage,
    );
}

export function passageTokens(passages: readonly Passage[]): number {
  return sum(passages, ({ tokens }) => tokens + HEADING_TOKENS);
}

/** A round as plain text, which any model can read. Reasoning is left out. */
export function passagesOf(
  history: IndexedHistory,
  round: Round,
  { chunkTokens, redact }: Chunking,
): Passage[] {
  const cap = Math.floor(Math.min(MAX_TOOL_TOKENS, chunkTokens / 4));
  return range(round.start, round.end).flatMap((item) => {
    const entry = at(history.entries, item);
    const spans = Map.groupBy(spansOf(history, item), ({ index }) => index);
    return entry.parts.flatMap((part, index): Passage[] => {
      const block = entry.blocks[index];
      if (block === "marker" || block === "host-notes" || block === "recalled-passages") return [];
      const from = speakerOf(history, item, index);
      const text = readableText(part).trimStart();
      const tokens = isSealed(part)
        ? estimateTokens(text)
        : at(entry.partTokens, index) - nonTextTokens(part) + 4 * mediaOf(part).length;
      const ids = {
        id: entry.contentHash(part),
        legacyId: `${entry.legacyHash ?? entry.hash}.${index}`,
      };

      if (part.type === "call" || part.type === "result") {
        const size = { tokens: Math.min(tokens, cap), isAbridged: tokens > cap };
        return [{ from, text, item, isToolText: true, ...size, ...withSuffix(ids, from) }];
      }
      if (!text) return [];
      const pieces = divide({ from, text, item, tokens, isAbridged: false, ...ids }, chunkTokens / 2, redact);
      // The citations of an earlier record refer to a history that is gone.
      if (block === "conversation-record")
        return pieces.map((piece) => ({ ...piece, text: withoutCitations(piece.text) }));
      return withSections(history, item, spans.get(index) ?? [], pieces, redact);
    });
  });
}

/** Divides the pieces of a part by author, if a harness wrote any of it. */
function withSections(
  history: IndexedHistory,
  item: number,
  spans: readonly Span[],
  pieces: Passage[],
  redact: Redact,
): Passage[] {
  if (spans.every(({ author }) => author === "user")) return pieces;

  // Only a part that is in several pieces has been redacted already.
  const texts = pieces.map(({ text }) => (pieces.length > 1 ? text : redact(text)));
  const whole = texts.join("");
  const runs: { author: Author; start: number }[] = [];
  let position = 0;
  for (const { author, text } of spans) {
    const safe = redact(text).trim();
    const start = whole.indexOf(safe, position);
    if (author !== runs.at(-1)?.author) runs.push({ author, start: Math.max(start, position) });
    if (start >= 0) position = start + safe.length;
  }

  let offset = 0;
  return pieces.map((piece, number) => {
    const [text, shift] = [at(texts, number), offset];
    offset += text.length;
    const sections = runs.flatMap(({ author, start }, run) => {
      const end = runs[run + 1]?.start ?? Infinity;
      const own = text.slice(Math.max(0, start - shift), Math.max(0, end - shift)).trim();
      const staysInView = author === "instructions" && keepsRules(history, item, at(spans, 0).index);
      return own ? { ...passageOf(AUTHOR_SPEAKERS[author], own), item, staysInView } : [];
    });
    return { ...piece, sections };
  });
}

/** Whether the view keeps the rules in a part, or a newer copy of them. */
function keepsRules({ task }: IndexedHistory, item: number, index: number): boolean {
  return task.kept.get(item)?.fixed.has(index) ?? !task.tooLarge.includes(item);
}

/** A part's text, with its media only named. */
export function readableText(part: Part): string {
  return [contentOf(part), ...mediaOf(part).map(({ kind }) => `[${kind}]`)].filter(Boolean).join("\n");
}

/** A short label for the source of a part. */
export function speakerOf({ entries, callOf }: IndexedHistory, item: number, index: number): string {
  const { role, parts, blocks } = at(entries, item);
  const part = at(parts, index);
  if (part.type === "call") return `call of ${excerpt(part.name, 64)}`;
  if (part.type === "result")
    return `${part.failed ? "error" : "result"} of ${excerpt(callOf.get(part)?.name ?? "a tool", 64)}`;
  if (part.type === "reasoning") return "reasoning of the assistant";
  const block = blocks[index];
  if (!block) return role;
  return block === "unmatched-tool-result" ? "result of a tool" : "earlier record";
}

/**
 * Messages are never abridged, so a long one becomes several passages. It is redacted first, while its secrets are
 * whole.
 */
function divide(passage: Passage, maxTokens: number, redact: Redact): Passage[] {
  if (passage.tokens <= maxTokens) return [passage];
  const safe = redact(passage.text);
  // Pieces of a redacted text have other ends, so they must not be taken for those of the original.
  const version = safe === passage.text ? "" : sha256(safe);
  const length = Math.max(2, Math.floor((passage.text.length * maxTokens) / passage.tokens));
  const pieces: Passage[] = [];
  for (let rest = safe; rest; ) {
    const text = leadingPiece(rest, length);
    pieces.push({
      ...passage,
      text,
      tokens: estimateTokens(text),
      ...withSuffix(passage, `${version}.${length}.${pieces.length}`),
    });
    rest = rest.slice(text.length);
  }
  return pieces;
}

/** Breaks at a line or a space if one is near, so that names stay whole. */
function leadingPiece(text: string, length: number): string {
  const piece = startOf(text, length);
  if (piece.length === text.length) return piece;
  const end = [piece.lastIndexOf("\n"), piece.lastIndexOf(" ")].find((position) => position > length / 2);
  return end === undefined ? piece : piece.slice(0, end + 1);
}

/** Two parts of about equal size, for a summarizer that cannot take the whole. */
export function halve(passages: readonly Passage[], redact: Redact): [Passage[], Passage[]] {
  const [only] = passages;
  if (only && passages.length === 1) {
    if (only.isAbridged)
      return [[{ ...only, tokens: Math.floor(only.tokens / 2), ...withSuffix(only, "/2") }], []];
    const text = redact(only.text);
    const start = leadingPiece(text, Math.ceil(text.length / 2));
    const half = (piece: string): Passage[] => [
      only.from === SUMMARY_SPEAKER ? summaryPassage(piece) : { ...only, ...passageOf(only.from, piece) },
    ];
    return [half(start), half(text.slice(start.length))];
  }
  let left = passageTokens(passages) / 2;
  const middle = passages.findIndex((passage) => {
    left -= passageTokens([passage]);
    return left < 0;
  });
  return [passages.slice(0, Math.max(middle, 1)), passages.slice(Math.max(middle, 1))];
}

/**
 * Walks from the start and closes a chunk whenever it is full, so a chunk never changes as the history grows.
 * A chunk is also divided where an earlier head ended, since its first piece has a summary already.
 */
export function planChunks(
  history: IndexedHistory,
  rounds: readonly Round[],
  chunking: Chunking,
  earlierCuts: readonly number[],
): Passage[][] {
  const { chunkTokens } = chunking;
  const cuts = new Set(earlierCuts);
  const chunks: Passage[][] = [[]];
  let filled = 0;
  const closeChunk = (): void => {
    chunks.push([]);
    filled = 0;
  };

  for (const round of rounds) {
    const passages = passagesOf(history, round, chunking);
    if (cuts.has(round.start)) chunks.push([]);
    if (filled + passageTokens(passages) > chunkTokens) closeChunk();
    for (const passage of passages) {
      if (filled + passageTokens([passage]) > chunkTokens) closeChunk();
      chunks.at(-1)?.push(passage);
      filled += passageTokens([passage]);
    }
  }
  return chunks.filter((chunk) => chunk.length > 0);
}

/**
 * Groups rounds into chunks for a history whose start keeps changing. It walks back from each earlier cut, so that a
 * chunk depends on nothing before it.
 */
export function groupFromCuts(
  history: IndexedHistory,
  rounds: readonly Round[],
  chunking: Chunking,
  earlierCuts: readonly number[],
): Round[][] {
  const groups: Round[][] = [];
  const cuts = earlierCuts.toSorted((one, other) => one - other);
  let filled = Infinity;
  for (const round of rounds.toReversed()) {
    const tokens = passageTokens(passagesOf(history, round, chunking));
    for (; (cuts.at(-1) ?? -1) >= round.end; cuts.pop()) filled = Infinity;
    if (filled + tokens > chunking.chunkTokens) {
      groups.push([]);
      filled = 0;
    }
    groups.at(-1)?.push(round);
    filled += tokens;
  }
  return groups.map((group) => group.reverse()).reverse();
}
