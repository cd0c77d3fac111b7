import type { ErrorClass } from "../contracts/provider.ts";
import { sum } from "../support/values.ts";

// Each list is ordered from the most specific wording to the most general.
const LIMITS = [
  /n_ctx[ =(]+(\d+)/,
  /\d (?:tokens )?> (\d+)(?! -|\d)/,
  /(\d+) maximum context/,
  /(?:context|model|prompt|allowed) (?:length|window|size)(?: is| of)?(?: only)?:? \(?(\d+)/,
  /(?:allowed|supports up to|must be <=|must have less than|max size:|limit (?:is|of)|limit for this model is|token limit:) \(?(\d+)/,
  /should be \[\d+, (\d+)\]/,
  /(?:allowed input length of|cannot exceed|tokens? limit|window limit|max input tokens:|maximum of|n_ctx:) \(?(\d+)/,
];
const SIZES = [
  /n_prompt_tokens=(\d+)/,
  /(\d+) (?:tokens )?(?:in (?:the messages|your prompt)|from the input)/,
  /(\d+) \+ \d+ >/,
  /(\d+) tokens >/,
  /(?<!at least |\d)(\d+) `?inputs?`? tokens/,
  /(?:resulted in|contains|current length is|keep the first|token count (?:is|of)|requested:) (\d+)/,
  /(?:token count|tokens|input|input length|request|prompt|n_keep) \((?:total )?(?:length )?(\d+)/,
];
/** Some gateways list text, tools and images apart. */
const SIZE_PARTS = /(\d+) (?:of \w+ input|in the (?:messages|functions|tools))/g;

/** The window and the prompt's size, where an overflow error states them. A lower bound or an excess is no size. */
export function figuresIn(message: string): Pick<ErrorClass, "limit" | "actual"> {
  // SDKs put the HTTP status in front of the message, where it can pass for a figure.
  const text = message
    .toLowerCase()
    .replace(/^[45]\d\d /, "")
    .replace(/(?<=\d)k\b/g, "000")
    .replace(/(?<=\d),(?=\d{3}\b)/g, "");
  const first = (patterns: RegExp[]): number =>
    Number(patterns.map((pattern) => pattern.exec(text)?.[1]).find(Boolean));
  const limit = first(LIMITS);
  const actual = sum(text.matchAll(SIZE_PARTS), (match) => Number(match[1])) || first(SIZES);
  return { ...(limit > 0 && { limit }), ...(actual > 0 && { actual }) };
}
