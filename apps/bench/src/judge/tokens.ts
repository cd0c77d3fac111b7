import { get_encoding, type Tiktoken } from "tiktoken";
import { sum } from "../support/statistics.ts";
import type { Message, Part } from "../transcripts/message.ts";

/** tiktoken takes quadratic time on one long run of a character. */
const SLICE = 4000;
const MESSAGE_TOKENS = 4;

const counts = new Map<string, number>();
let encoding: Tiktoken | undefined;

/** The o200k count. */
export function countTokens(text: string): number {
  let count = counts.get(text);
  if (count !== undefined) return count;
  encoding ??= get_encoding("o200k_base");
  count = 0;
  for (let start = 0; start < text.length; start += SLICE)
    count += encoding.encode_ordinary(text.slice(start, start + SLICE)).length;
  counts.set(text, count);
  return count;
}

export function viewTokens(tools: string, messages: readonly Message[]): number {
  return countTokens(tools) + sum(messages, messageTokens);
}

export function messageTokens({ parts }: Message): number {
  return MESSAGE_TOKENS + sum(parts, partTokens);
}

function partTokens(part: Part): number {
  return countTokens(part.type === "call" ? part.name + JSON.stringify(part.input) : part.text);
}
