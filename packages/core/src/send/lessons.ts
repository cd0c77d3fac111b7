import type { ErrorClass } from "../contracts/provider.ts";
import type { Lessons } from "../measure/models.ts";

/** No model's window is smaller. A figure below it is an error code or a fault. */
const SMALLEST_WINDOW = 256;
/** Nothing is inferred from a request or a reading smaller than this. */
export const SMALLEST_EVIDENCE = 1024;
/** Sizes within this factor of each other may be the same limit, seen through other content. */
export const TOLERANCE = 1.25;

export interface Refused extends Pick<ErrorClass, "limit" | "actual"> {
  /** What we took the view's size to be. */
  tokens: number;
  /** `undefined` if the view holds something of unknown size, such as a file by reference. */
  estimate: number | undefined;
  window: number;
  maxOutput: number | undefined;
}

/** The lesson in a window that an error states, if it is credible. */
export function statedWindow(limit: number | undefined, known: Lessons): Lessons {
  return limit !== undefined && limit >= SMALLEST_WINDOW
    ? { window: Math.min(limit, known.window ?? Infinity) }
    : {};
}

/** What an overflow teaches, and whether the history has to shrink for it. */
export function readOverflow(refused: Refused, known: Lessons): { lessons: Lessons; mustCompact: boolean } {
  const { actual, estimate = 0, maxOutput = 0 } = refused;
  const lessons = statedWindow(refused.limit, known);
  const window = Math.min(refused.window, lessons.window ?? Infinity);
  const size = actual ?? refused.tokens;

  const isExplained = size + maxOutput > window;
  if (isExplained && maxOutput > window / 2) {
    lessons.reservesOutput = true;
    const hasFigures = lessons.window !== undefined || actual !== undefined;
    if (hasFigures && size <= window / 2) return { lessons, mustCompact: false };
  }
  const isContradicted = (known.acceptedEstimate ?? 0) > TOLERANCE * estimate;
  if (!isExplained && !isContradicted && estimate >= SMALLEST_EVIDENCE) {
    lessons.refusedEstimate = Math.min(estimate, known.refusedEstimate ?? Infinity);
  }
  return { lessons, mustCompact: true };
}

/** What an accepted and fully counted request teaches: that some things inferred earlier were wrong. */
export function readAcceptance(estimate: number, reported: number, known: Lessons): Lessons {
  const isFarAbove = (tokens = Infinity): boolean => reported > TOLERANCE * tokens;
  return {
    ...(estimate > (known.acceptedEstimate ?? 0) && { acceptedEstimate: estimate }),
    ...(estimate >= (known.refusedEstimate ?? Infinity) && { refusedEstimate: undefined }),
    ...(isFarAbove(known.suspect?.reported) && { suspect: undefined }),
    ...(isFarAbove(known.truncatedAt) && { truncatedAt: undefined }),
  };
}
