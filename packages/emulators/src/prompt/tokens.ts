import { createRequire } from "node:module";
import { LRUCache } from "lru-cache";
import type { Tiktoken } from "tiktoken";

/** tiktoken is quadratic in the length of a run of like characters, so it only sees short slices. */
const SLICE = 512;

const counts = new LRUCache<string, number>({
  maxSize: 2 ** 24,
  sizeCalculation: (_, key) => key.length + 32,
});
let encoder: Tiktoken | undefined;

function countSlice(slice: string): number {
  let count = counts.get(slice);
  if (count === undefined) {
    encoder ??= (createRequire(import.meta.url)("tiktoken") as typeof import("tiktoken")).get_encoding(
      "o200k_base",
    );
    count = encoder.encode_ordinary(slice).length;
    // A copy, because a slice would keep the whole of its parent string alive.
    counts.set(structuredClone(slice), count);
  }
  return count;
}

/** Ends a slice before the space that starts a word, where a token ends anyway. */
function sliceEnd(text: string, start: number): number {
  const limit = start + SLICE;
  if (limit >= text.length) return text.length;
  for (let end = limit; end > start + SLICE / 2; end--) {
    if (text.charCodeAt(end) === 32 && text.charCodeAt(end - 1) > 32) return end;
  }
  return (text.codePointAt(limit - 1) ?? 0) > 0xffff ? limit - 1 : limit;
}

export function countTokens(text: string): number {
  let total = 0;
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = sliceEnd(text, start);
    total += countSlice(text.slice(start, end));
  }
  return total;
}

/** Counts a structure that has no reading of its own. Long base64 in it is not priced as text. */
export function countJson(value: unknown): number {
  let encoded = 0;
  const text = JSON.stringify(value, (_, field: unknown) => {
    if (typeof field !== "string" || field.length < 200 || /[^\w+/=-]/.test(field)) return field;
    encoded += field.length;
    return "";
  });
  return countTokens(text ?? "") + Math.ceil(encoded / 6);
}

/** The start of a text that fits in `limit` tokens. */
export function cutToTokens(text: string, limit: number): string {
  if (countTokens(text) <= limit) return text;
  let fits = 0;
  for (let tooLong = text.length; tooLong - fits > 1; ) {
    const middle = (fits + tooLong) >> 1;
    if (countTokens(text.slice(0, middle)) <= limit) fits = middle;
    else tooLong = middle;
  }
  return text.slice(0, fits).replace(/[\ud800-\udbff]$/, "");
}
