// Node 22 has these, but the type definitions for ES2024 do not.
interface JsonWithSource {
  parse(
    text: string,
    reviver: (key: string, value: unknown, context: { source?: string }) => unknown,
  ): unknown;
  rawJSON(source: string): object;
}
const json = JSON as unknown as JsonWithSource;

/** The output allowance sets the ceiling, so it has to stay a number, also when it is written as 4096.0. */
export const ALLOWANCE: RegExp = /^max_?(?:completion|output)?_?tokens$/i;

/** Parses so that `JSON.stringify` writes each number as it was spelled. Several times slower than `JSON.parse`. */
export function parseExactly(text: string): unknown {
  return json.parse(text, (key, value, { source = "" }) => {
    if (typeof value !== "number" || String(value) === source) return value;
    return ALLOWANCE.test(key) && Number.isSafeInteger(value) ? value : json.rawJSON(source);
  });
}
