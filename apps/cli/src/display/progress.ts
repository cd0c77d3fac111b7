import type { CompactionEvent } from "@contextfold/core";
import type { Io } from "../io.ts";
import { counted, excerpt } from "./text.ts";

const CLEAR_LINE = "\r\x1b[K";
const REDRAW_MS = 100;

export interface Progress {
  onEvent(event: CompactionEvent): void;
  clear(): void;
}

/** One line that updates on a terminal. Elsewhere, a line at the first call and whenever the calls have doubled. */
export function showProgress(model: string, { stderr, env }: Io): Progress {
  const updates = stderr.isTTY === true && env.TERM !== "dumb";
  let shownCalls = 0;
  let shownAt = 0;
  return {
    onEvent(event) {
      if (event.type !== "progress") return;
      const { calls, characters } = event;
      const isDue = updates
        ? calls !== shownCalls || Date.now() - shownAt >= REDRAW_MS
        : calls >= 2 * shownCalls;
      if (!isDue) return;
      shownCalls = calls;
      shownAt = Date.now();
      const written = characters > 0 ? `, ${counted(characters, "character")} so far` : "";
      const line = `Summarizing with ${excerpt(model, 40)}: call ${calls}${written}`;
      // A line that wraps could not be cleared.
      stderr.write(
        updates ? CLEAR_LINE + excerpt(line, Math.max(2, (stderr.columns || 80) - 1)) : `${line}\n`,
      );
    },
    clear() {
      if (updates && shownCalls > 0) stderr.write(CLEAR_LINE);
    },
  };
}
