// Finds where JSON values end without parsing them. Nothing is validated here: every byte is parsed elsewhere.

const [QUOTE, BACKSLASH, COMMA, COLON] = Buffer.from('"\\,:');
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from("[]{}");
const SPACE = new Set(Buffer.from(" \t\r\n"));

export function skipSpace(bytes: Buffer, start: number): number {
  let at = start;
  while (SPACE.has(bytes[at] ?? 0)) at++;
  return at;
}

/** The place of the comma, colon or closing bracket that follows the value at `start`. */
export function endOfValue(bytes: Buffer, start: number): number {
  let depth = 0;
  for (let at = start; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) depth++;
    else if (
      byte === CLOSE_LIST || byte === CLOSE_OBJECT
        ? depth-- === 0
        : depth === 0 && (byte === COMMA || byte === COLON)
    )
      return at;
  }
  throw new SyntaxError("The JSON is cut off.");
}

/** The first list in an object that has one of these names, and the place after its opening bracket. */
export function findList(
  bytes: Buffer,
  names: readonly string[],
): { name: string; start: number } | undefined {
  for (let at = bytes.indexOf("{"); bytes[at] === OPEN_OBJECT || bytes[at] === COMMA; ) {
    const colon = endOfValue(bytes, at + 1);
    if (bytes[colon] !== COLON) break;
    const name: string = JSON.parse(bytes.toString("utf8", at + 1, colon));
    const value = skipSpace(bytes, colon + 1);
    if (names.includes(name) && bytes[value] === OPEN_LIST) return { name, start: value + 1 };
    at = endOfValue(bytes, value);
  }
  return undefined;
}

/** Whether another element follows the one that ends here. */
export function hasNext(bytes: Buffer, end: number): boolean {
  return bytes[end] === COMMA;
}
