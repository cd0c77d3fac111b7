import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@contextfold/core/adapter";
import type { Message } from "./sdk-types.ts";

/**
 * The last step's messages, keyed by the input object of their newest tool call. The SDK does not copy that
 * object, so an entry lives as long as the caller's history.
 */
const lastSeen = new WeakMap<object, readonly Message[]>();

/**
 * Swaps each unchanged message for its object from the last step. The SDK builds new objects each time, and
 * core would read and hash the whole history again. Comparing is cheap, since the strings are still the same ones.
 */
export function reuseMessages(messages: readonly Message[]): readonly Message[] {
  const anchors = messages.map(anchorOf).filter((anchor) => anchor !== undefined);
  const newest = anchors.at(-1);
  if (!newest) return messages;

  const known = anchors.findLast((anchor) => lastSeen.has(anchor)) ?? newest;
  const before = lastSeen.get(known) ?? [];
  const reused = messages.map((message, index) => {
    const earlier = before[index];
    return earlier && isDeepStrictEqual(earlier, message) ? earlier : message;
  });
  lastSeen.delete(known);
  lastSeen.set(newest, reused);
  return reused;
}

// The message has not been checked yet.
function anchorOf(message: unknown): object | undefined {
  const parts: unknown[] = isRecord(message) && Array.isArray(message.content) ? message.content : [];
  for (const part of parts) if (isRecord(part) && isRecord(part.input)) return part.input;
  return undefined;
}
