import { estimateTokens } from "../measure/estimate.ts";
import { contentOf, isSealed, mediaOf, nonTextTokens } from "../measure/parts.ts";
import type { Outline } from "../plan/outline.ts";
import type { Round } from "../read/rounds.ts";
import { sha256 } from "../support/hash.ts";
import { excerpt, startOf } from "../support/text.ts";
import { at, range, sum } from "../support/values.ts";

/** One speaker's stretch of a transcript. */
export interface Passage {
  from: string;
  text: string;
  /** Its size as shown, by the fixed estimator, so that chunk boundaries never move. */
  tokens: number;
  /** Shown by its start and its end. */
  isAbridged: boolean;
  /** Identifies its content without hashing it again. */
  id: string;
}

const HEADING_TOKENS = 8;
const MAX_TOOL_TOKENS = 2000;

export function passageOf(from: string, text: string): Passage {
  return { from, text, tokens: estimateTokens(text), isAbridged: false, id: from + sha256(text) };
}

export const NOTES = "notes on one stretch of the conversation";

export function notesPassage(summary: string): Passage {
  return passageOf(NOTES, summary);
}

export function sizeOf(passages: readonly Passage[]): number {
  return sum(passages, ({ tokens }) => tokens + HEADING_TOKENS);
}

/** A round as plain text, which any model can read. Reasoning stays out, and media is only named. */
export function passagesOf({ entries, callOf }: Outline, round: Round, chunkTokens: number): Passage[] {
  const cap = Math.floor(Math.min(MAX_TOOL_TOKENS, chunkTokens / 4));
  return range(round.start, round.end).flatMap((item) => {
    const entry = at(entries, item);
    return entry.parts.flatMap((part, index): Passage[] => {
      const block = entry.blocks[index];
      if (block === "marker" || block === "host-notes") return [];
      const media = mediaOf(part).map(({ kind }) => `\n[${kind}]`);
      const text = (contentOf(part) + media.join("")).trimStart();

      const tokens = isSealed(part)
        ? estimateTokens(text)
        : at(entry.partTokens, index) - nonTextTokens(part) + 4 * media.length;
      const id = `${entry.hash}.${index}`;

      if (part.type === "call" || part.type === "result") {
        const name = excerpt((part.type === "call" ? part : callOf.get(part))?.name ?? "a tool", 64);
        const from =
          part.type === "call" ? `call of ${name}` : `${part.failed ? "error" : "result"} of ${name}`;
        return [{ from, text, tokens: Math.min(tokens, cap), isAbridged: tokens > cap, id: id + from }];
      }
      if (!text) return [];
      const from =
        block === "conversation-record" ? "earlier record" : block ? "result of a tool" : entry.role;
      return divide({ from, text, tokens, isAbridged: false, id }, chunkTokens / 2);
    });
  });
}

/** What people and the model said is never abridged: a long text becomes several passages. */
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
  let left = sizeOf(passages) / 2;
  const middle = passages.findIndex((passage) => {
    left -= sizeOf([passage]);
    return left < 0;
  });
  return [passages.slice(0, Math.max(middle, 1)), passages.slice(Math.max(middle, 1))];
}
