import type { IndexedHistory } from "../history/indexed.ts";
import type { Round } from "../history/rounds.ts";
import { estimateTokens } from "../tokens/estimate.ts";
import { contentOf, isSealed, mediaOf, nonTextTokens } from "../tokens/parts.ts";
import type { Part } from "../types/index.ts";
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
}

const HEADING_TOKENS = 8;
const MAX_TOOL_TOKENS = 2000;

export function passageOf(from: string, text: string): Passage {
  return { from, text, tokens: estimateTokens(text), isAbridged: false, id: from + sha256(text) };
}

export const SUMMARY_SPEAKER = "notes on one stretch of the conversation";

export function summaryPassage(summary: string): Passage {
  return passageOf(SUMMARY_SPEAKER, summary);
}

export function passageTokens(passages: readonly Passage[]): number {
  return sum(passages, ({ tokens }) => tokens + HEADING_TOKENS);
}

/** A round as plain text, which any model can read. Reasoning is left out. */
export function passagesOf(history: IndexedHistory, round: Round, chunkTokens: number): Passage[] {
  const cap = Math.floor(Math.min(MAX_TOOL_TOKENS, chunkTokens / 4));
  return range(round.start, round.end).flatMap((item) => {
    const entry = at(history.entries, item);
    return entry.parts.flatMap((part, index): Passage[] => {
      const block = entry.blocks[index];
      if (block === "marker" || block === "host-notes") return [];
      const from = speakerOf(history, item, index);
      const text = readableText(part).trimStart();
      const tokens = isSealed(part)
        ? estimateTokens(text)
        : at(entry.partTokens, index) - nonTextTokens(part) + 4 * mediaOf(part).length;
      const id = `${entry.hash}.${index}`;

      if (part.type === "call" || part.type === "result")
        return [{ from, text, tokens: Math.min(tokens, cap), isAbridged: tokens > cap, id: id + from }];
      return text ? divide({ from, text, tokens, isAbridged: false, id }, chunkTokens / 2) : [];
    });
  });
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

/** Messages are never abridged, so a long one becomes several passages. */
function divide(passage: Passage, maxTokens: number): Passage[] {
  if (passage.tokens <= maxTokens) return [passage];
  const length = Math.max(2, Math.floor((passage.text.length * maxTokens) / passage.tokens));
  const pieces: Passage[] = [];
  for (let rest = passage.text; rest; ) {
    const text = leadingPiece(rest, length);
    pieces.push({
      ...passage,
      text,
      tokens: estimateTokens(text),
      id: `${passage.id}.${length}.${pieces.length}`,
    });
    rest = rest.slice(text.length);
  }
  return pieces;
}

/** Breaks at a line or a space if one is near, so that names and secrets stay whole. */
function leadingPiece(text: string, length: number): string {
  const piece = startOf(text, length);
  if (piece.length === text.length) return piece;
  const end = [piece.lastIndexOf("\n"), piece.lastIndexOf(" ")].find((position) => position > length / 2);
  return end === undefined ? piece : piece.slice(0, end + 1);
}

/** Two parts of about equal size, for a summarizer that cannot take the whole. */
export function halve(passages: readonly Passage[]): [Passage[], Passage[]] {
  const [only] = passages;
  if (only && passages.length === 1) {
    if (only.isAbridged) return [[{ ...only, tokens: Math.floor(only.tokens / 2), id: `${only.id}/2` }], []];
    const start = leadingPiece(only.text, Math.ceil(only.text.length / 2));
    return [[passageOf(only.from, start)], [passageOf(only.from, only.text.slice(start.length))]];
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
  chunkTokens: number,
  earlierCuts: readonly number[],
): Passage[][] {
  const cuts = new Set(earlierCuts);
  const chunks: Passage[][] = [[]];
  let filled = 0;
  const closeChunk = (): void => {
    chunks.push([]);
    filled = 0;
  };

  for (const round of rounds) {
    const passages = passagesOf(history, round, chunkTokens);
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
