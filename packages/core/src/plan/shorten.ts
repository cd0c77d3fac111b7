import { estimateTokens } from "../measure/estimate.ts";
import { endOf, grouped, startOf } from "../support/text.ts";
import { parseStructure } from "../support/values.ts";

const ATTEMPTS = 8;
/** A JSON string this short is likely an id or a path, and is left whole. */
const SHORT_STRING = 120;

/** The start and the end of a text around a marker, in about `tokens`. `source` says where the whole text is. */
export function shorten(text: string, tokens: number, source = ""): string {
  return fit(text, tokens, (length) => clipMiddle(text, length, source));
}

/** As `shorten`, but JSON stays JSON, with its shape kept if shortening its long strings is enough. */
export function shortenData(text: string, tokens: number, source = ""): string {
  const structure = parseStructure(text);
  const isString = text.startsWith('"') && text.endsWith('"') && parseStructure(`[${text}]`) !== undefined;
  if (!structure && !isString) return shorten(text, tokens, source);

  const strings = longStrings(text);
  const inPlace = (length: number): string => clipStrings(text, strings, length, source);
  if (estimateTokens(inPlace(SHORT_STRING)) <= tokens) {
    return fit(
      text,
      tokens,
      (length) => inPlace(Math.max(length / Math.max(strings.length, 1), SHORT_STRING)),
      inPlace(SHORT_STRING),
    );
  }
  return fit(text, tokens, (length) => {
    const clipped = clipMiddle(text, length, source);
    return JSON.stringify(Array.isArray(structure) ? [clipped] : { clipped });
  });
}

/** The ends of a text may be denser than the whole, so the length is corrected until the estimate agrees. */
function fit(text: string, tokens: number, render: (length: number) => string, shortest?: string): string {
  const whole = estimateTokens(text);
  if (whole <= tokens) return text.toWellFormed();
  let length = (text.length * tokens) / whole;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const candidate = render(length);
    const size = estimateTokens(candidate);
    if (size <= tokens) return candidate;
    length *= (0.95 * tokens) / size;
  }
  return shortest ?? render(0);
}

function clipMiddle(text: string, length: number, source: string): string {
  if (text.length <= length) return text.toWellFormed();
  const start = startOf(text, length / 2);
  const end = endOf(text, length / 2);
  const removed = grouped(text.length - start.length - end.length);
  return `${start}\n[contextfold clipped ${removed} characters${source && ` of ${source}`} here.]\n${end}`;
}

interface JsonString {
  start: number;
  end: number;
  value: string;
}

// Works on the text, because a round trip through JSON.parse would round large numeric ids.
function longStrings(json: string): JsonString[] {
  const strings: JsonString[] = [];
  for (let start = json.indexOf('"'); start >= 0; ) {
    let end = start + 1;
    while (json[end] !== '"') end += json[end] === "\\" ? 2 : 1;
    end++;
    if (end - start > 2 * SHORT_STRING)
      strings.push({ start, end, value: JSON.parse(json.slice(start, end)) });
    start = json.indexOf('"', end);
  }
  return strings;
}

function clipStrings(json: string, strings: readonly JsonString[], length: number, source: string): string {
  let clipped = "";
  let position = 0;
  for (const { start, end, value } of strings) {
    clipped += json.slice(position, start) + JSON.stringify(clipMiddle(value, length, source));
    position = end;
  }
  return (clipped + json.slice(position)).toWellFormed();
}
