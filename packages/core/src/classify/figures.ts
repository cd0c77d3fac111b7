import type { ErrorClass } from "../contracts/provider.ts";
import { sum } from "../support/values.ts";

// Each list is ordered from the most specific wording to the most general.
const LIMITS = [
  /n_ctx[ =(]+(\d+)/,
  /\d (?:tokens )?> (\d+)(?! -|\d)/,
  /(\d+) maximum context/,
  /(?:context|model|max(?:imum)? prompt|allowed|maximum) (?:length|window|size)(?: is| of)?(?: only)?:? \(?(\d+)/,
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
  /(?:token count|(?<!\d )tokens|input|input length|request|prompt|n_keep) \((?:total )?(?:length )?(\d+)/,
];
/** Some gateways list text, tools and images apart. */
const SIZE_PARTS = /(\d+) (?:of \w+ input|in the (?:messages|functions|tools))/g;

/** Words that mark a figure as a lower bound, an excess, a code, or a sum that includes the reply. */
const NOT_THE_PROMPT = /at least|\bby \d|\bcode\b|output|completion|max_\w*tokens/;
/** Above every HTTP status. */
const SMALLEST_PAIR = 600;

/** The window and the prompt's size, where an overflow error states them. A lower bound or an excess is no size. */
export function figuresIn(message: string): Pick<ErrorClass, "limit" | "actual"> {
  // SDKs put the HTTP status in front of the message, where it can pass for a figure.
  const text = message
    .toLowerCase()
    .replace(/^[45]\d\d /, "")
    .replace(/\b(\d{1,4}(?:\.\d{1,3})?)k\b/g, (_, thousands) => String(Math.round(1000 * thousands)))
    .replace(/(?<=\d)[, ](?=\d{3}\b)/g, "");
  const first = (patterns: RegExp[]): number =>
    Number(patterns.map((pattern) => pattern.exec(text)?.[1]).find(Boolean));
  const [smaller = 0, larger = 0] = solePair(text);
  const limit = first(LIMITS) || smaller;
  const actual =
    sum(text.matchAll(SIZE_PARTS), (match) => Number(match[1])) ||
    first(SIZES) ||
    (limit === smaller ? larger : 0);
  return { ...(limit > 0 && { limit }), ...(actual > 0 && { actual }) };
}

/** Whatever the wording, a message that compares just two sizes names the window and, above it, the prompt. */
function solePair(text: string): number[] {
  const [message = ""] = text.split("\n");
  if (!/token|length|context/.test(message) || NOT_THE_PROMPT.test(message)) return [];
  const figures = new Set(message.match(/(?<![\w.=-])\d{3,8}(?![\w-]|\.\d)/g)?.map(Number));
  const pair = [...figures].sort((one, other) => one - other);
  return pair.length === 2 && Math.min(...pair) >= SMALLEST_PAIR ? pair : [];
}
