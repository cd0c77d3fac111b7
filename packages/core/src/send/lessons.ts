import type { ErrorClass } from "../contracts/provider.ts";
import type { Lessons } from "../measure/models.ts";

/** No model's window is smaller. A figure below it is an error code, a fault or a mock. */
const SMALLEST_WINDOW = 256;
const SMALLEST_REFUSAL = 1024;

export interface Refused extends Pick<ErrorClass, "limit" | "actual"> {
  /** What we took the view's size to be. */
  tokens: number;
  estimate: number;
  window: number;
  maxOutput: number | undefined;
}

/** What an overflow teaches, and whether the history has to shrink for it. */
export function readOverflow(refused: Refused, known: Lessons): { lessons: Lessons; mustCompact: boolean } {
  const { actual, maxOutput = 0 } = refused;
  const limit = (refused.limit ?? 0) >= SMALLEST_WINDOW ? refused.limit : undefined;
  const window = Math.min(refused.window, limit ?? Infinity);
  const size = actual ?? refused.tokens;
  const lessons: Lessons = limit === undefined ? {} : { window: Math.min(limit, known.window ?? Infinity) };

  const isExplained = size + maxOutput > window;
  if (isExplained && maxOutput > window / 2) {
    lessons.reservesOutput = true;
    if (size <= window / 2 && (limit !== undefined || actual !== undefined))
      return { lessons, mustCompact: false };
  }
  if (!isExplained && refused.estimate >= SMALLEST_REFUSAL) {
    lessons.refusedEstimate = Math.min(refused.estimate, known.refusedEstimate ?? Infinity);
  }
  return { lessons, mustCompact: true };
}

/** Even the most frugal tokenizer counts more than this share of the text that was sent. */
const TRUNCATED_SHARE = 0.6;
/** A server that drops whole messages lands near its window, not on it. */
const AGREEMENT = 0.25;

export function looksTruncated(sent: number, reported: number): boolean {
  return reported < TRUNCATED_SHARE * sent && sent - reported > SMALLEST_WINDOW;
}

/** Two readings agree if they are alike and did not grow with what was sent. */
export function readTruncation(
  sent: number,
  reported: number,
  { suspect, window = Infinity }: Lessons,
): Lessons {
  if (reported < SMALLEST_REFUSAL) return {};
  if (suspect) {
    const larger = Math.max(reported, suspect.reported);
    const isAlike = Math.abs(reported - suspect.reported) <= AGREEMENT * larger;
    const grewWithPrompt =
      sent > suspect.sent && reported - suspect.reported > AGREEMENT * (sent - suspect.sent);
    if (isAlike && !grewWithPrompt) return { window: Math.min(larger, window), suspect: undefined };
  }
  return { suspect: { sent, reported } };
}
