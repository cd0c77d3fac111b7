import type { ErrorClass } from "../types/index.ts";
import type { LearnedLimits } from "./models.ts";

/** No model's window is smaller. A figure below it is an error code or a fault. */
const SMALLEST_WINDOW = 256;
/** Nothing is inferred from a request or a count smaller than this. */
const SMALLEST_EVIDENCE = 1024;
/** Sizes within this factor of each other may be the same limit, seen through other content. */
const TOLERANCE = 1.25;

export interface Overflow extends Pick<ErrorClass, "limit" | "actual"> {
  /** What we took the view's size to be. */
  tokens: number;
  /** `undefined` if the view holds something of unknown size, such as a file by reference. */
  estimate: number | undefined;
  window: number;
  maxOutput: number | undefined;
}

/** The window that an error states, if it is credible. */
export function statedWindow(limit: number | undefined, known: LearnedLimits): LearnedLimits {
  return limit !== undefined && limit >= SMALLEST_WINDOW
    ? { window: Math.min(limit, known.window ?? Infinity) }
    : {};
}

/** What an overflow shows about the limits, and whether the history has to shrink. */
export function learnFromOverflow(
  overflow: Overflow,
  known: LearnedLimits,
): { learned: LearnedLimits; mustCompact: boolean } {
  const { actual, estimate = 0, maxOutput = 0 } = overflow;
  const learned = statedWindow(overflow.limit, known);
  const window = Math.min(overflow.window, learned.window ?? Infinity);
  const size = actual ?? overflow.tokens;

  const isExplained = size + maxOutput > window;
  if (isExplained && maxOutput > window / 2) {
    learned.reservesOutput = true;
    const hasFigures = learned.window !== undefined || actual !== undefined;
    if (hasFigures && size <= window / 2) return { learned, mustCompact: false };
  }
  const isContradicted = (known.acceptedEstimate ?? 0) > TOLERANCE * estimate;
  if (!isExplained && !isContradicted && estimate >= SMALLEST_EVIDENCE) {
    learned.rejectedEstimate = Math.min(estimate, known.rejectedEstimate ?? Infinity);
  }
  return { learned, mustCompact: true };
}

/** Withdraws the inferred limits that an accepted and fully counted request contradicts. */
export function learnFromAcceptance(estimate: number, reported: number, known: LearnedLimits): LearnedLimits {
  const isFarAbove = (tokens = Infinity): boolean => reported > TOLERANCE * tokens;
  return {
    ...(estimate > (known.acceptedEstimate ?? 0) && { acceptedEstimate: estimate }),
    ...(estimate >= (known.rejectedEstimate ?? Infinity) && { rejectedEstimate: undefined }),
    ...(isFarAbove(known.suspect?.reported) && { suspect: undefined }),
    ...(isFarAbove(known.truncatedAt) && { truncatedAt: undefined }),
  };
}

/** A count from the provider, beside what we know of the view. */
export interface Count {
  reported: number;
  /** The view's estimate. */
  sent: number;
  /** The least that its text alone should count. */
  expected: number;
  /** How much was added to the view since its last trusted count, and how much the count rose. */
  growth: { added: number; rise: number } | undefined;
}

export interface Verdict {
  /** `trusted` counts anchor the next prediction, `doubtful` ones are passed over, and `truncated` ones warn. */
  kind: "trusted" | "doubtful" | "truncated";
  learned: LearnedLimits;
}

/** Even an efficient tokenizer counts more than this share of the text that was sent. */
const FAR_BELOW = 0.6;
/** The same request twice shows nothing about growth, so its count must be lower still. */
const BEYOND_DOUBT = 0.5;
/** A count follows the prompt if it moves by between these multiples of what the prompt did. */
const FOLLOWS = { min: 0.25, max: 3 };
/** A count may stand still for a turn, when the provider drops old reasoning say, so a small gap is no proof. */
const SHORTFALL = 0.1;
const NOTICEABLE = 200;

/** Detects silent truncation. A truncated prompt's count stops growing, unlike that of an efficient tokenizer. */
export function judgeCount(
  { reported, sent, expected, growth }: Count,
  { suspect, truncatedAt }: LearnedLimits,
): Verdict {
  const { added, rise } = growth ?? { added: 0, rise: 0 };
  const isFarBelow = reported < FAR_BELOW * expected && expected - reported > NOTICEABLE;
  const standsStill = added >= NOTICEABLE && rise < FOLLOWS.min * added;
  if (!isFarBelow && !standsStill) return { kind: "trusted", learned: {} };

  // There is a slope only if an earlier suspect count was for a view of another size.
  const slope =
    suspect && suspect.sent !== sent ? (reported - suspect.reported) / (sent - suspect.sent) : undefined;
  if (slope !== undefined && slope >= FOLLOWS.min && slope <= FOLLOWS.max)
    return { kind: "trusted", learned: { suspect: undefined } };

  const learned: LearnedLimits = { suspect: { sent, reported } };
  const stoodStillTwice =
    slope !== undefined && slope < FOLLOWS.min && added - rise > SHORTFALL * reported + NOTICEABLE;
  if (!isFarBelow && !stoodStillTwice) return { kind: "doubtful", learned };

  // A server that drops whole messages lands near its window, not on it.
  const lower = Math.min(reported, suspect?.reported ?? 0);
  const higher = Math.max(reported, suspect?.reported ?? 0);
  const agrees = lower >= SMALLEST_EVIDENCE && higher <= TOLERANCE * lower;
  if (agrees && (slope !== undefined || reported < BEYOND_DOUBT * expected))
    learned.truncatedAt = Math.min(higher, truncatedAt ?? Infinity);
  return { kind: "truncated", learned };
}
