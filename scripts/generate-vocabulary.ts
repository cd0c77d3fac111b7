/**
 * Rewrites the tables of the token estimator from the o200k vocabulary:
 *
 *   node scripts/generate-vocabulary.ts
 *
 * The weights in estimate.ts are fitted to these tables, so check its tests after changing a limit.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { get_encoding } from "tiktoken";
import { BLOCK_SIZE, extend, FILTER_BITS, filterBit, slide } from "../packages/core/src/tokens/vocabulary.ts";

const TARGET = new URL("../packages/core/src/tokens/vocabulary.ts", import.meta.url);
const MARKER = "// Everything below is written by scripts/generate-vocabulary.ts.\n";
const ORDINARY_TOKENS = 199_998;
// Tokens are ranked by frequency, and each one admitted raises the filter's false positives.
// Long words are admitted further down the ranks, since missing one is the larger error.
const WORD_RANKS_PER_LETTER = 9_500;
const SHORT_WORD = 5;
const TRIGRAM_RANKS = 20_000;
const PREFIX_RANKS = 15_000;
const LONGEST_SYMBOLS = 8;

const encoding = get_encoding("o200k_base");
const count = (text: string): number => encoding.encode_ordinary(text).length;
const hash = (text: string): number => [...text].reduce((h, char) => extend(h, char.codePointAt(0) ?? 0), 0);

// Tokens that hold part of a character decode to U+FFFD.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const tokens = Array.from({ length: ORDINARY_TOKENS }, (_, rank) =>
  decoder.decode(encoding.decode_single_token_bytes(rank)),
);

/** Whole words. The lead is hashed last, so that the estimator can also look a word up without it. */
function* wordHashes(): Generator<number> {
  for (const [rank, token] of tokens.entries()) {
    const match = /^([\t -@[-`{-~]?)([A-Za-z\xc0-\u1fff]+)$/.exec(token);
    if (match && rank < WORD_RANKS_PER_LETTER * Math.max(SHORT_WORD, match[2]?.length ?? 0))
      yield hash(`${match[2]}${match[1]}`);
  }
}

/** Tokens made of symbols, with the prefixes of the common ones so that greedy matching reaches them. */
function* symbolHashes(): Generator<number> {
  for (const [rank, token] of tokens.entries()) {
    // Runs of one character have a table of their own.
    if (/[A-Za-z0-9\xc0-\u1fff\ufffd]|^\s*$|(.)\1{4}/.test(token)) continue;
    const chars = [...token];
    // Long kana and Hangul tokens are everyday words whose prefixes are seldom tokens themselves.
    const withPrefixes = rank < PREFIX_RANKS || /^ ?[\u3041-\u30ff\uac00-\ud7a3]+$/.test(token);
    const first = withPrefixes ? 2 : Math.max(2, chars.length);
    for (let end = first; end <= Math.min(chars.length, LONGEST_SYMBOLS); end++)
      yield hash(chars.slice(0, end).join(""));
  }
}

function* trigrams(): Generator<number> {
  for (const token of tokens.slice(0, TRIGRAM_RANKS)) {
    if (!/^.?[A-Z]?[a-z]+$/.test(token)) continue;
    const letters = [...token.replace(/[^a-z]/gi, "")].map((letter) => letter.charCodeAt(0));
    for (let end = 3; end <= letters.length; end++) yield letters.slice(end - 3, end).reduce(slide, 0);
  }
}

function bitset(size: number, bits: Iterable<number>): string {
  const bytes = Buffer.alloc(size / 8);
  for (const bit of bits) bytes[bit >> 3] = (bytes[bit >> 3] ?? 0) | (1 << (bit & 7));
  return bytes.toString("base64");
}

const filterBits = [...wordHashes(), ...symbolHashes()].flatMap((entry) =>
  [0, 1, 2].map((probe) => filterBit(entry, probe)),
);
const singles = [...new Set(tokens.filter((token) => [...token].length === 1))].sort();
const singleCodes = singles.filter((char) => char.length === 1).map((char) => char.charCodeAt(0));

function blockCost(block: number): number {
  const costs = Array.from({ length: BLOCK_SIZE }, (_, i) => String.fromCodePoint(block * BLOCK_SIZE + i))
    .map(count)
    .filter((cost) => cost > 1);
  return costs.length === 0 ? 1 : Math.round(costs.reduce((a, b) => a + b) / costs.length);
}

// The sample is short because the tokenizer is quadratic on runs.
const runLength = (char: string): number => Math.round(512 / count(char.repeat(512)));
const runs = Map.groupBy(
  singles.filter((char) => runLength(char) > 1 || char.length > 1),
  runLength,
);

/** Keeps the output ASCII, which loads faster and holds nothing invisible. */
const literal = (text: string): string =>
  JSON.stringify(text).replace(/[^ -~]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);

const tables = `
/** Bloom filter, in base64, of common words and of tokens made of symbols. */
export const FILTER: string =
  "${bitset(FILTER_BITS, filterBits)}";

/** Bit set, in base64, of the letter trigrams found in common tokens. */
export const TRIGRAMS: string =
  "${bitset(2 ** 15, trigrams())}";

/** Bit set, in base64, of the characters below U+10000 that are one token. */
export const SINGLES: string =
  "${bitset(0x10000, singleCodes)}";

/** Characters by how many repeats of them fit in a token. Length 1 lists the singles above U+FFFF. */
// biome-ignore format: generated
export const RUNS: readonly (readonly [runLength: number, characters: string])[] = [
${[...runs].map(([length, chars]) => `  [${length}, ${literal(chars.join(""))}],`).join("\n")}
];

/** The tokens that any other character takes: a digit for each block of the first two planes. */
export const BLOCK_TOKENS: string =
  "${Array.from({ length: 0x20000 / BLOCK_SIZE }, (_, block) => blockCost(block)).join("")}";
`;

const [readers] = readFileSync(TARGET, "utf8").split(MARKER);
writeFileSync(TARGET, readers + MARKER + tables);
encoding.free();
