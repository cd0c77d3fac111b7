import { type Entry, sizeOf } from "../prompt/prompt.ts";
import { cutToTokens } from "../prompt/tokens.ts";

/** Drops the oldest messages, but no system message, until the prompt fits. A last one too large is cut. */
export function truncate(entries: Entry[], window: number): Entry[] {
  let excess = sizeOf(entries) - window;
  return entries.flatMap((entry, index) => {
    if (excess <= 0 || entry.role === "system") return entry;
    if (index < entries.length - 1) {
      excess -= entry.tokens;
      return [];
    }
    const tokens = Math.max(0, entry.tokens - excess);
    const text = cutToTokens(entry.text, tokens);
    return { ...entry, text, key: text, tokens };
  });
}
