/// <reference lib="es2026.json" />
import { printParseErrorCode, visit } from "jsonc-parser";
import { Failure } from "../failure.ts";
import { countLineBreaks, failureAt } from "./place.ts";

export const MAX_DEPTH = 500;

/** The output allowance sets the ceiling, so it has to stay a number even when it is written as 4096.0. */
export const MAX_TOKENS_KEY: RegExp = /^max_?(?:completion|output)?_?tokens$/i;

export interface Parsed {
  /** A document has one value, and JSON Lines have one on each line. */
  values: unknown[];
  /** The line on which each value starts. */
  lines: number[];
}

/** Reads JSON Lines if the first line is a whole value, and otherwise one document. */
export function parse(text: string): Parsed {
  const parsed: Parsed = { values: [], lines: [] };
  let line = 1;
  let previous = 0;
  for (const { 0: json, index } of text.matchAll(/[^ \t\r\n][^\r\n]*/g)) {
    line += countLineBreaks(text.slice(previous, index));
    previous = index + json.length;
    const value = tryParse(json);
    if (value === undefined && parsed.values.length === 0)
      return { values: [tryParse(text) ?? throwFirstError(text, 0, text.length)], lines: [line] };
    if (value === undefined) throwFirstError(text, index, previous);
    parsed.values.push(value);
    parsed.lines.push(line);
  }
  if (parsed.values.length === 0) throw new Failure("it is empty");
  return parsed;
}

/** Returns `undefined` if the JSON is invalid or nested too deeply. */
function tryParse(json: string): unknown {
  // One pattern for a string with its escapes would overflow the stack on a long string.
  const withoutStrings = json.replace(/\\./g, "").replace(/"[^"]*"/g, "");
  if (isTooDeep(withoutStrings)) return undefined;
  try {
    // A reviver makes parsing several times slower, so it is used only when a number needs it.
    return JSON.parse(json, hasInexactNumber(withoutStrings) ? keepSpelling : undefined);
  } catch {
    return undefined;
  }
}

/** `JSON.parse` has no limit on nesting, and would run out of memory on a large file of brackets. */
function isTooDeep(withoutStrings: string): boolean {
  let depth = 0;
  for (const character of withoutStrings) {
    if (character === "]" || character === "}") depth--;
    else if ((character === "[" || character === "{") && ++depth > MAX_DEPTH) return true;
  }
  return false;
}

/** Whether JavaScript would write a number back differently, as it does 1.0 and integers beyond 2^53. */
function hasInexactNumber(withoutStrings: string): boolean {
  for (const [source] of withoutStrings.matchAll(/-?\d[\d.eE+-]*/g))
    if (String(Number(source)) !== source) return true;
  return false;
}

/** A reviver after which `JSON.stringify` writes each number as it was spelled. */
function keepSpelling(key: string, value: unknown, { source = "" }: { source?: string } = {}): unknown {
  if (typeof value !== "number" || String(value) === source) return value;
  return MAX_TOKENS_KEY.test(key) && Number.isSafeInteger(value) ? value : JSON.rawJSON(source);
}

const EXPECTED: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  ValueExpected: "a value",
  PropertyNameExpected: "a name in double quotes",
  ColonExpected: "':'",
  CommaExpected: "','",
  CloseBraceExpected: "',' or '}'",
  CloseBracketExpected: "',' or ']'",
  EndOfFileExpected: "nothing more after the JSON value (JSON Lines take one line an item)",
};

/** jsonc-parser locates these at the start of their string, not at the character. */
const STRING_ERRORS: typeof EXPECTED = {
  UnexpectedEndOfString: "has no closing quote on its line",
  InvalidCharacter: "holds a control character that is not escaped",
  InvalidEscapeCharacter: "holds a backslash that starts no valid escape",
  InvalidUnicode: "holds a backslash that starts no valid escape",
};

/** Finds out why a part of the text was refused. The errors of `JSON.parse` do not always give a position. */
function throwFirstError(text: string, start: number, end: number): never {
  const json = text.slice(start, end);
  const fail = (offset: number, cause: string): never => {
    throw failureAt(text, start + offset, cause);
  };
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth > MAX_DEPTH) fail(offset, `it is nested deeper than the limit of ${MAX_DEPTH} levels`);
  };
  const leave = (): void => void depth--;
  const onError = (code: Parameters<typeof printParseErrorCode>[0], offset: number, length: number): void => {
    const name = printParseErrorCode(code);
    if (STRING_ERRORS[name]) fail(offset, `invalid JSON: the string that starts here ${STRING_ERRORS[name]}`);
    if (length === 0)
      fail(offset, `the ${end < text.length ? "line" : "JSON"} is cut short: expected ${EXPECTED[name]}`);
    const found = quote(json.slice(offset, offset + Math.min(length, 20)));
    fail(
      offset,
      `invalid JSON: ${EXPECTED[name] ? `expected ${EXPECTED[name]}, found` : "unexpected"} ${found}`,
    );
  };
  visit(
    json,
    { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError },
    { disallowComments: true },
  );
  return fail(0, "invalid JSON");
}

/** A character that cannot be seen, such as a no-break space, is named by its code. */
function quote(token: string): string {
  if (!/^[\p{Z}\p{C}]/u.test(token)) return `'${token}'`;
  return `U+${token.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
}
