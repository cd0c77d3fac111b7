import type { Counter } from "@contextfold/core";
import type { Tiktoken } from "tiktoken";

/** The tokenizer's time grows with the square of a run without a break, so it is given a slice at a time. */
const SLICE = 1024;
/**
 * Matches up to the last certain token boundary. A token always ends between a letter or digit and a space,
 * and between a line break and a letter.
 */
const WHOLE_TOKENS = /^.*(?:[\p{L}\p{N}](?= )|\n(?=\p{L}))/su;

let encoding: Promise<Tiktoken> | undefined;

/** Counts with o200k, the encoding of OpenAI's current models. Text that spells a special token is just text. */
export const counter: Counter<unknown> = {
  async countText(text) {
    // Loading takes a few hundred milliseconds, which only those who count should pay.
    encoding ??= import("tiktoken").then(({ get_encoding }) => get_encoding("o200k_base"));
    const tokenizer = await encoding;
    let tokens = 0;
    for (let start = 0; start < text.length; ) {
      const slice = sliceAt(text, start);
      tokens += tokenizer.encode_ordinary(slice).length;
      start += slice.length;
    }
    return tokens;
  },
};

function sliceAt(text: string, start: number): string {
  const slice = text.slice(start, start + SLICE);
  if (start + SLICE >= text.length) return slice;
  return WHOLE_TOKENS.exec(slice)?.[0] ?? slice.replace(/[\ud800-\udbff]$/, "");
}
