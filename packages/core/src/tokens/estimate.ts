/**
 * A byte-pair tokenizer first cuts text into words, numbers, symbols and white space, and no token
 * crosses a cut. The estimator makes the same cuts, counts one token for each piece that it finds in a
 * filter of common tokens, and prices the rest by their shape.
 */
import * as vocabulary from "./vocabulary.ts";

// Bound once, because some module loaders turn each use of an import into a getter call.
const { BLOCK_SIZE, BLOCK_TOKENS, extend, filterBit, slide } = vocabulary;

/** Hardly any text has more characters to a token. */
export const LONG_TOKEN = 6;

/** Tokens per feature, fitted by least squares to o200k_base. They offset the filter's false positives. */
const WEIGHT = {
  contraction: 0.38, // 's and 'll often merge with the word before
  unknownSpace: 0.86, // a known word, but not with a space in front
  unknownLead: 0.24, // a known word, but not with this mark in front
  // An unknown word pays a base by what leads it, then for each letter.
  bareWord: 1.07,
  markedWord: 1.22,
  spacedWord: 0.44,
  nonLatinDiscount: 0.42,
  letter: 0.07,
  spacedLetter: 0.14,
  cyrillicLetter: 0.32,
  otherLetter: 0.4,
  innerCapital: 0.08,
  oddTrigram: 0.59, // what tells base64, hashes and random ids from words
  joinedCjk: 0.07, // greedy matching joins more characters than merging by rank does
  runStart: 0.46, // a run of one mark seldom ends on a token boundary
};
const MARGIN = 1.06;
const LONGEST_WORD = 20;
/** Past the length of a word, letters are taken to be random, and random letters merge in pairs. */
const RANDOM_LETTER = 0.55;
const WHITESPACE_CHANGE = 0.25;
/** Blank lines and indentation change character only a few times. Beyond that, little merges. */
const USUAL_CHANGES = 6;
const IRREGULAR_CHANGE = 0.55;
const DIGITS_PER_TOKEN = 3;

const TAB = 9;
const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;
const APOSTROPHE = 39;

// In this order so that `kind <= UPPER` tests for a letter, and kinds never rise within a word.
const LOWER = 0;
const UPPER = 1;
const DIGIT = 2;
const SYMBOL = 3;
const BLANK = 4;
const NEWLINE = 5;
const END = 6;

// Alphabets end at U+2000. Han, kana and Hangul count as symbols, since their tokens are not whole words.
const KINDS = new Uint8Array(0x10000).fill(SYMBOL).fill(DIGIT, 0x30, 0x3a);
KINDS.fill(LOWER, 0x61, 0x7b).fill(LOWER, 0xc0, 0x2000).fill(UPPER, 0x41, 0x5b).fill(UPPER, 0x400, 0x430);
// So do the scripts that the tokenizer has hardly any words in: Syriac, Thaana, Lao, Tibetan, Ethiopic and others.
KINDS.fill(SYMBOL, 0x700, 0x900)
  .fill(SYMBOL, 0xe80, 0x1000)
  .fill(SYMBOL, 0x1100, 0x1780)
  .fill(SYMBOL, 0x1800, 0x1e00);
KINDS[SPACE] = KINDS[TAB] = BLANK;
KINDS[LINE_FEED] = KINDS[RETURN] = NEWLINE;

const FILTER = atob(vocabulary.FILTER);
const TRIGRAMS = atob(vocabulary.TRIGRAMS);
const SINGLES = atob(vocabulary.SINGLES);
/** How many repeats of a character fit in a token; 0 if they do not merge. */
const RUN_LENGTHS = new Uint8Array(BLOCK_TOKENS.length * BLOCK_SIZE);
for (const [length, characters] of vocabulary.RUNS) {
  for (const character of characters) RUN_LENGTHS[character.codePointAt(0) ?? 0] = length;
}

/** Each `read` function moves the cursor past one piece and returns its tokens. */
interface Cursor {
  readonly text: string;
  at: number;
}

/** Estimates the tokens in a text. Leans about 6% high, because counting low overflows a window. */
export function estimateTokens(text: string): number {
  const cursor: Cursor = { text, at: 0 };
  let tokens = 0;
  while (cursor.at < text.length) tokens += readPiece(cursor);
  return Math.round(tokens * MARGIN);
}

function readPiece(cursor: Cursor): number {
  const code = cursor.text.charCodeAt(cursor.at);
  const kind = KINDS[code] ?? END;
  if (kind === DIGIT) return readNumber(cursor);
  if (kind <= UPPER) return readWord(cursor, 0);
  const next = kindAt(cursor.text, cursor.at + 1);
  // Control characters and wide symbols seldom merge into the word after them.
  if (next <= UPPER && (kind === BLANK || (code > SPACE && code < 0x7f))) return readWord(cursor, code);
  if (kind === SYMBOL || (code === SPACE && next === SYMBOL)) return readSymbols(cursor);
  return readWhitespace(cursor);
}

/** A word is capitals, then small letters. `lead` is the blank or mark in front of it, or 0. */
function readWord(cursor: Cursor, lead: number): number {
  const { text } = cursor;
  const start = lead ? cursor.at + 1 : cursor.at;
  let at = start;
  let hash = 0;
  for (let previous = UPPER; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const kind = KINDS[code] ?? END;
    if (kind > previous) break;
    hash = extend(hash, code);
    previous = kind;
  }
  cursor.at = at;

  const isSuffix = lead === APOSTROPHE && start > 1 && kindAt(text, start - 2) <= UPPER;
  if (isSuffix && at - start <= 2) return WEIGHT.contraction;
  if (at - start <= LONGEST_WORD) {
    if (isKnown(lead ? extend(hash, lead) : hash)) return 1;
    if (lead && isKnown(hash)) return 1 + (lead === SPACE ? WEIGHT.unknownSpace : WEIGHT.unknownLead);
  }
  return unknownWordCost(text, start, at, lead);
}

function unknownWordCost(text: string, start: number, end: number, lead: number): number {
  const spaced = lead === SPACE;
  let cost = spaced ? WEIGHT.spacedWord : lead ? WEIGHT.markedWord : WEIGHT.bareWord;
  if (isNonLatin(text.charCodeAt(start))) cost -= WEIGHT.nonLatinDiscount;
  let trigram = 0;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    trigram = slide(trigram, code);
    if (at - start >= 2 && isRun(text, at)) cost += repeatCost(code);
    else if (code >= 0x80 && !isSingle(code)) cost += characterCost(code) - 1 + WEIGHT.otherLetter;
    else if (isNonLatin(code))
      cost += code >= 0x400 && code < 0x530 ? WEIGHT.cyrillicLetter : WEIGHT.otherLetter;
    else if (at - start >= LONGEST_WORD) cost += RANDOM_LETTER;
    else {
      cost += spaced ? WEIGHT.spacedLetter : WEIGHT.letter;
      if (at > start && KINDS[code] === UPPER) cost += WEIGHT.innerCapital;
      if (at - start >= 2 && code < 0x80 && !bitAt(TRIGRAMS, trigram)) cost += WEIGHT.oddTrigram;
    }
  }
  return Math.max(1, cost);
}

function readNumber(cursor: Cursor): number {
  const start = cursor.at;
  while (kindAt(cursor.text, cursor.at) === DIGIT) cursor.at++;
  return Math.ceil((cursor.at - start) / DIGITS_PER_TOKEN);
}

/** Grows a token for as long as the filter knows it, then starts the next. A space may come first. */
function readSymbols(cursor: Cursor): number {
  const { text } = cursor;
  const start = cursor.at;
  let at = start;
  let hash = 0;
  let cost = 0;
  do {
    const code = text.codePointAt(at) ?? 0;
    const grown = extend(hash, code);
    hash = extend(0, code);
    if (code >= 0x80 && !isSingle(code)) {
      // A rare character is split into bytes, and the first of them absorbs a leading space.
      cost += characterCost(code) - (at === start + 1 && text.charCodeAt(start) === SPACE ? 1 : 0);
    } else if (at - start >= 2 && isRun(text, at)) {
      cost += repeatCost(code) + (at - start > 2 && isRun(text, at - 1) ? 0 : WEIGHT.runStart);
    } else if (at > start && isKnown(grown)) {
      if (code >= 0x3040) cost += WEIGHT.joinedCjk;
      hash = grown;
    } else cost += 1;
    at += code > 0xffff ? 2 : 1;
  } while (kindAt(text, at) === SYMBOL);
  // Line breaks merge into the symbol before them, as in ";\n".
  for (; kindAt(text, at) === NEWLINE; at++) {
    hash = extend(hash, text.charCodeAt(at));
    if (!isKnown(hash)) break;
  }
  cursor.at = at;
  return cost;
}

function readWhitespace(cursor: Cursor): number {
  const { text, at: start } = cursor;
  let at = start;
  let lineStart = start;
  let previous = text.charCodeAt(start);
  let changes = 0;
  let cost = 0;
  for (let kind = kindAt(text, at); kind === BLANK || kind === NEWLINE; kind = kindAt(text, ++at)) {
    const code = text.charCodeAt(at);
    if (kind === NEWLINE) lineStart = at + 1;
    if (code === previous) cost += repeatCost(code);
    else if (previous !== RETURN) cost += ++changes > USUAL_CHANGES ? IRREGULAR_CHANGE : WHITESPACE_CHANGE;
    previous = code;
  }
  // The last blank is left to lead the next piece.
  if (at > lineStart && at - start > 1 && at < text.length) at--;
  cursor.at = at;
  // Line breaks and the indentation after them are separate tokens.
  return Math.max(cost, lineStart > start && at > lineStart ? 2 : 1);
}

function characterCost(code: number): number {
  if (code >= RUN_LENGTHS.length) return 4; // one token for each byte
  return isSingle(code) ? 1 : BLOCK_TOKENS.charCodeAt(Math.floor(code / BLOCK_SIZE)) - 0x30;
}

function repeatCost(code: number): number {
  const length = RUN_LENGTHS[code];
  return length ? 1 / length : characterCost(code);
}

function isSingle(code: number): boolean {
  return code > 0xffff ? Boolean(RUN_LENGTHS[code]) : bitAt(SINGLES, code) === 1;
}

function isNonLatin(letter: number): boolean {
  return letter >= 0x370 && letter < 0x1e00;
}

function isRun(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code === text.charCodeAt(at - 1) && code === text.charCodeAt(at - 2);
}

function isKnown(hash: number): boolean {
  return (
    (bitAt(FILTER, filterBit(hash, 0)) &
      bitAt(FILTER, filterBit(hash, 1)) &
      bitAt(FILTER, filterBit(hash, 2))) ===
    1
  );
}

function bitAt(bits: string, bit: number): number {
  return (bits.charCodeAt(bit >> 3) >> (bit & 7)) & 1;
}

function kindAt(text: string, at: number): number {
  return at < text.length ? (KINDS[text.charCodeAt(at)] ?? END) : END;
}
