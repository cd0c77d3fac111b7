import { escapeJson } from "../display/escape.ts";
import type { Conversation } from "../input/conversation.ts";

const INDENT = 2;
/** Indentation grows with depth times size. Output that would need more spaces than this is not indented. */
const MAX_INDENTATION = 16_000_000;
const CHUNK_LENGTH = 2 ** 20;

/** The view, in the shape that the conversation was given in. */
export function serializeView(view: object, { shape, provider }: Conversation): Iterable<string> {
  if (shape === "body") return serialize(view);
  const { items } = provider.format.read(view);
  if (shape === "array") return serialize(items);
  return inChunks(items.map((item) => `${JSON.stringify(item)}\n`).join(""));
}

export function serialize(value: object): Iterable<string> {
  const indent = indentationOf(value, 1) <= MAX_INDENTATION ? INDENT : 0;
  return inChunks(`${JSON.stringify(value, null, indent)}\n`);
}

/** About how many spaces indenting would add. */
function indentationOf(value: unknown, depth: number): number {
  if (typeof value !== "object" || value === null) return 0;
  let spaces = depth * INDENT;
  for (const member of Object.values(value)) spaces += depth * INDENT + indentationOf(member, depth + 1);
  return spaces;
}

// Escaped piece by piece, since escapes could make the whole longer than a string may be.
function* inChunks(json: string): Generator<string> {
  for (let start = 0; start < json.length; ) {
    const last = start + CHUNK_LENGTH - 1;
    const end = last + ((json.codePointAt(last) ?? 0) > 0xffff ? 2 : 1);
    yield escapeJson(json.slice(start, end));
    start = end;
  }
}
