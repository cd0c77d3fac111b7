import { renderClip, renderMediaStub, renderStub } from "../history/markers.ts";
import type { History } from "../history/reader.ts";
import type { PartRef } from "../history/rounds.ts";
import { estimateTokens } from "../tokens/estimate.ts";
import { contentOf, mediaOf } from "../tokens/parts.ts";
import type { Part } from "../types/index.ts";
import { endOf, startOf } from "../util/text.ts";
import { at, parseStructure } from "../util/values.ts";

const ATTEMPTS = 8;
/** A JSON string this short is likely an id or a path, and is left whole. */
const SHORT_STRING = 120;

/** A result this short is no larger than its stub would be. */
const SHORT_RESULT = 256;

/**
 * The one way in which pruning and clipping make a part smaller. `to` is a number of tokens, `"stub"` for the start of
 * its text, or `"text"` for its text without media. Returns `undefined` if there is nothing to remove.
 */
export function shorten(
  { entries }: Pick<History, "entries">,
  { item, index, part }: PartRef<Part>,
  to: number | "stub" | "text",
): string | undefined {
  const text = contentOf(part);
  const media = mediaOf(part);
  if (to === "stub" && text.length > SHORT_RESULT)
    return renderStub(text, item, at(at(entries, item).partTokens, index));
  if (typeof to !== "number") return media.length > 0 ? renderMediaStub(text, item, media) : undefined;
  if (media.length === 0)
    return part.type === "text" ? shortenText(text, to, item) : shortenJson(text, to, item);
  const textTokens = to - estimateTokens(renderMediaStub("", item, media));
  return renderMediaStub(shortenText(text, textTokens, item), item, media);
}

/** Keeps the start and the end of a text, in about `tokens`. The marker between them names `item`, if it is given. */
export function shortenText(text: string, tokens: number, item?: number): string {
  return fit(text, tokens, (length) => clipMiddle(text, length, item));
}

/** Like `shortenText`, but JSON stays valid. It keeps its structure if shortening its long strings is enough. */
function shortenJson(text: string, tokens: number, item?: number): string {
  const structure = parseStructure(text);
  const isString = text.startsWith('"') && text.endsWith('"') && parseStructure(`[${text}]`) !== undefined;
  if (!structure && !isString) return shortenText(text, tokens, item);

  const strings = longStrings(text);
  const inPlace = (length: number): string => clipStrings(text, strings, length, item);
  if (estimateTokens(inPlace(SHORT_STRING)) <= tokens) {
    return fit(
      text,
      tokens,
      (length) => inPlace(Math.max(length / Math.max(strings.length, 1), SHORT_STRING)),
      inPlace(SHORT_STRING),
    );
  }
  return fit(text, tokens, (length) => {
    const clipped = clipMiddle(text, length, item);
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

function clipMiddle(text: string, length: number, item: number | undefined): string {
  if (text.length <= length) return text.toWellFormed();
  const start = startOf(text, length / 2);
  const end = endOf(text, length / 2);
  return renderClip(start, end, text.length - start.length - end.length, item);
}

interface JsonString {
  start: number;
  end: number;
  value: string;
}

// This scans the text, because a round trip through JSON.parse would round large numeric ids.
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

function clipStrings(
  json: string,
  strings: readonly JsonString[],
  length: number,
  item: number | undefined,
): string {
  let clipped = "";
  let position = 0;
  for (const { start, end, value } of strings) {
    clipped += json.slice(position, start) + JSON.stringify(clipMiddle(value, length, item));
    position = end;
  }
  return (clipped + json.slice(position)).toWellFormed();
}
