/// <reference lib="es2026.json" />

/** The output allowance sets the ceiling, so it has to stay a number, also when it is written as 4096.0. */
export const ALLOWANCE: RegExp = /^max_?(?:completion|output)?_?tokens$/i;

/** Parses so that `JSON.stringify` writes each number as it was spelled. Several times slower than `JSON.parse`. */
export function parseExactly(text: string): unknown {
  return JSON.parse(text, (key, value, { source = "" }) => {
    if (typeof value !== "number" || String(value) === source) return value;
    return ALLOWANCE.test(key) && Number.isSafeInteger(value) ? value : JSON.rawJSON(source);
  });
}
