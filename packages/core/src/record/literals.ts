const MIN_LENGTH = 5;
const MAX_LENGTH = 200;
/** A name with more parts than this stands only for itself. */
const MAX_PARTS = 16;

const ASCII_WORD = /[\w./@-]+/g;
const FOREIGN_WORD = /[\p{L}\p{N}_./@-]+/gu;
const FOREIGN_PATH = /\/.*\.\w{1,5}$|^[^/]{1,24}\.[a-z]{2,4}$/;
/** A date, a time, or a number with a point or a unit. Versions, addresses and order numbers are none of these. */
const QUANTITY = /^\d+\.\d+[a-z]{0,3}$|^\d+(?:ms|px)$|^\d{4}-\d\d-\d\d(?:T|$)|^\d\d?\/\d/;
const BACKSLASH = 92;
const LESS_THAN = 60;

// What a character says about the word that it is in. Anything outside ASCII is looked at more closely.
const PLAIN = 1;
const MARK = 2;
const CAPITAL = 4;
const FOREIGN = 8;
const KINDS = new Uint8Array(0x10000).fill(FOREIGN, 0x80).fill(PLAIN, 97, 123).fill(CAPITAL, 65, 91);
for (const character of "0123456789_./") KINDS[character.charCodeAt(0)] = MARK;
for (const character of "@-") KINDS[character.charCodeAt(0)] = PLAIN;

/** The paths, ids and symbols in a text, each once and in order of appearance. */
export function findLiterals(text: string): Set<string> {
  const literals = new Set<string>();
  const isJson = /^\s{0,8}[[{"]/.test(text);
  // By hand, because most words are prose, and need not be cut out of the text to be passed over.
  for (let start = 0, kinds = 0, at = 0; at <= text.length; at++) {
    const kind = at < text.length ? (KINDS[text.charCodeAt(at)] ?? 0) : 0;
    if (kind !== 0) {
      kinds |= at === start && kind === CAPITAL ? PLAIN : kind;
      continue;
    }
    if (at - start >= MIN_LENGTH && kinds !== PLAIN) {
      const word = text.slice(start, at);
      if (kinds & FOREIGN) for (const run of foreignRuns(word)) add(literals, run);
      else add(literals, schemeBefore(text, start) + word);
    }
    if (at < text.length) at = Math.min(at + restOfBreak(text, at, isJson), text.length - 1);
    start = at + 1;
    kinds = 0;
  }
  return literals;
}

/** How many characters after a break belong to it: those of an escape in JSON, or the slash of a closing tag. */
function restOfBreak(text: string, at: number, isJson: boolean): number {
  const code = text.charCodeAt(at);
  if (code === BACKSLASH && isJson) return text[at + 1] === "u" ? 5 : text[at + 1] === "/" ? 0 : 1;
  return code === LESS_THAN && text[at + 1] === "/" ? 1 : 0;
}

function schemeBefore(text: string, start: number): string {
  return text.startsWith("//", start)
    ? (/[a-z]+:$/.exec(text.slice(Math.max(0, start - 12), start))?.[0] ?? "")
    : "";
}

/** Languages written without spaces run their prose into names, so only a whole path keeps its other letters. */
function foreignRuns(text: string): string[] {
  return (text.match(FOREIGN_WORD) ?? []).flatMap((word) =>
    word.length <= MAX_LENGTH && FOREIGN_PATH.test(word) ? word : (word.match(ASCII_WORD) ?? []),
  );
}

function add(literals: Set<string>, word: string): void {
  if (word.length > MAX_LENGTH || literals.has(word)) return;
  const literal = word.replace(/^-+|^\.\.\.+|[./@-]+$/g, "");
  if (literal.length >= MIN_LENGTH && isLiteral(literal)) literals.add(literal);
}

function isLiteral(word: string): boolean {
  return /[\d/_]|.\..|[a-z][A-Z]/.test(word) && /[^_./@-]/.test(word) && !QUANTITY.test(word);
}

/** A literal and the shorter ones that can be read off it: a path's folders and file, an expression's members. */
export function spansOf(literal: string): string[] {
  const starts = [0];
  const ends: number[] = [];
  for (let at = 0; at < literal.length; at++) {
    if (literal[at] !== "." && literal[at] !== "/") continue;
    ends.push(at);
    starts.push(at + 1);
    if (literal[at] === ".") starts.push(at);
  }
  if (ends.length === 0 || ends.length > MAX_PARTS) return [literal];
  ends.push(literal.length);
  const spans: string[] = [];
  for (const start of starts)
    for (const end of ends) if (end - start >= MIN_LENGTH) spans.push(literal.slice(start, end));
  return spans;
}
