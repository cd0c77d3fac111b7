/// <reference lib="es2026.json" />
import { type ParseErrorCode, printParseErrorCode, visit } from "jsonc-parser";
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

/**
 * Reads JSON Lines if the first line is a whole value, and otherwise one document.
 * A broken last line is skipped if `mayBeTorn` says so of the values before it.
 */
export function parse(content: string, mayBeTorn?: (values: readonly unknown[]) => boolean): Parsed {
  // A tool that adds a byte order mark to a file that has one leaves a second, which decoding keeps.
  const text = content.replace(/^\ufeff/, "");
  const parsed: Parsed = { values: [], lines: [] };
  let line = 1;
  let previous = 0;
  for (const { 0: json, index } of text.matchAll(/[^ \t\r\n][^\r\n]*/g)) {
    line += countLineBreaks(text.slice(previous, index));
    previous = index + json.length;
    const value = tryParse(text, index, previous);
    if (value === undefined) {
      if (parsed.values.length > 0) {
        if (text.slice(previous).trim() === "" && mayBeTorn?.(parsed.values)) break;
        throwSyntaxError(text, index, previous);
      }
      const document = tryParse(text, index, text.length) ?? throwSyntaxError(text, index, text.length);
      return { values: [document], lines: [line] };
    }
    parsed.values.push(value);
    parsed.lines.push(line);
  }
  if (parsed.values.length === 0) throw new Failure("it is empty");
  return parsed;
}

/** Parses a part of the text, or returns `undefined` if it is not JSON. */
function tryParse(text: string, start: number, end: number): unknown {
  const { hasInexactNumber } = checkBeforeParsing(text, start, end);
  try {
    // A reviver makes parsing several times slower, so it is used only when a number needs it.
    return JSON.parse(text.slice(start, end), hasInexactNumber ? keepSpelling : undefined);
  } catch {
    return undefined;
  }
}

const NUMBER = /[\d.eE+-]+/y;

/**
 * Refuses deep nesting, on which `JSON.parse` would run out of memory. Also looks for a number that JavaScript
 * would write back differently, such as 1.0 or an integer beyond 2^53.
 */
function checkBeforeParsing(text: string, start: number, end: number): { hasInexactNumber: boolean } {
  let depth = 0;
  let isInString = false;
  let hasInexactNumber = false;
  for (let offset = start; offset < end; offset++) {
    const character = text.charAt(offset);
    if (character === "\\") offset++;
    else if (character === '"') isInString = !isInString;
    else if (isInString) continue;
    else if (character === "]" || character === "}") depth--;
    else if (character === "[" || character === "{") depth++;
    else if (character === "-" || (character >= "0" && character <= "9")) {
      NUMBER.lastIndex = offset;
      const source = NUMBER.exec(text)?.[0] ?? character;
      hasInexactNumber ||= String(Number(source)) !== source;
      offset += source.length - 1;
    }
    if (depth > MAX_DEPTH) {
      // After a missing quote, the brackets inside strings were counted, so an earlier syntax error comes first.
      const tooDeep = failureAt(text, offset, `it is nested deeper than the limit of ${MAX_DEPTH} levels`);
      throwSyntaxError(text, start, offset + 1, tooDeep);
    }
  }
  return { hasInexactNumber };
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

/**
 * The errors of `JSON.parse` do not always give a position, so jsonc-parser reads the text again to find it.
 * `ifUnfinished` is thrown instead when the only fault is that the JSON does not close by `end`.
 */
function throwSyntaxError(text: string, start: number, end: number, ifUnfinished?: Failure): never {
  const onError = (code: ParseErrorCode, offset: number, length: number): never => {
    const at = start + offset;
    const name = printParseErrorCode(code);
    const expected = EXPECTED[name];
    if (STRING_ERRORS[name])
      throw failureAt(text, at, `invalid JSON: the string that starts here ${STRING_ERRORS[name]}`);
    if (length === 0 && ifUnfinished) throw ifUnfinished;
    if (length === 0)
      throw failureAt(
        text,
        at,
        `the ${end < text.length ? "line" : "JSON"} is cut short: expected ${expected}`,
      );
    const found = quote(text.slice(at, at + Math.min(length, 20)));
    throw failureAt(
      text,
      at,
      `invalid JSON: ${expected ? `expected ${expected}, found` : "unexpected"} ${found}`,
    );
  };
  visit(text.slice(start, end), { onError }, { disallowComments: true });
  throw failureAt(text, start, "invalid JSON");
}

/** A character that cannot be seen, such as a no-break space, is named by its code. */
function quote(token: string): string {
  if (!/^[\p{Z}\p{C}]/u.test(token)) return `'${token}'`;
  return `U+${token.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
}
