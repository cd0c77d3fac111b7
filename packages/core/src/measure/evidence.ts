import type { ErrorClass, LearnedSizes, Load, Usage } from "../types/index.ts";
import { capacityOf } from "./capacity.ts";
import { CAP_NAMES } from "./caps.ts";
import type { LearnedLimits, Suspect } from "./conversations.ts";
import { MAX_RATIO } from "./ratio.ts";

/** No model's window is smaller. A figure below it is an error code or a fault. */
const SMALLEST_WINDOW = 256;
/** Nothing is inferred from a request or a count smaller than this. */
export const SMALLEST_EVIDENCE = 1024;
/** Sizes within this factor of each other may be the same limit, seen through other content. */
export const TOLERANCE = 1.25;
/** A prompt is not believed to be more than this many times its predicted size, on the word of one error. */
const REACH = 2;
/** How much a provider or a gateway may add to a prompt unseen: a share of the window, within these bounds. */
const HIDDEN = { share: 0.2, min: 5000, max: 50_000 };
/** A reply that a length limit ends within this many tokens had no room to begin with. */
const NO_ROOM = 4;

export interface Overflow extends Pick<ErrorClass, "limit" | "actual"> {
  /** What we took the view's size to be. */
  tokens: number;
  /** `undefined` if the view holds something of unknown size, such as a file by reference. */
  estimate: number | undefined;
  window: number;
  maxOutput: number | undefined;
}

/** The window that an error states, if any window can be that small. */
export function statedWindow(limit: number | undefined): LearnedLimits {
  return limit !== undefined && limit >= SMALLEST_WINDOW ? { window: limit } : {};
}

export interface OverflowVerdict {
  learned: LearnedLimits;
  /** `false` if the error states figures that the request cannot have reached. It may only echo a user's text. */
  isCredible: boolean;
  mustCompact: boolean;
}

/** What an overflow shows about the limits, and whether the history has to shrink. */
export function judgeOverflow(overflow: Overflow): OverflowVerdict {
  const { limit = 0, actual, tokens, estimate, maxOutput = 0 } = overflow;
  const rejected =
    estimate !== undefined && estimate >= SMALLEST_EVIDENCE ? { rejectedEstimate: estimate } : {};
  // Some errors count the output allowance in the size that they state.
  const reach = estimate === undefined ? Infinity : REACH * tokens + maxOutput;
  if (Math.max(limit, actual ?? 0) > reach)
    return { learned: rejected, isCredible: false, mustCompact: true };

  const stated = statedWindow(overflow.limit);
  const window = Math.min(overflow.window, stated.window ?? Infinity);
  const size = actual ?? tokens;
  if (size + maxOutput <= window)
    return { learned: { ...stated, ...rejected }, isCredible: true, mustCompact: true };
  if (maxOutput <= window / 2) return { learned: stated, isCredible: true, mustCompact: true };

  const hasFigures = stated.window !== undefined || actual !== undefined;
  const { ceiling } = capacityOf({ limits: { window }, learned: {}, ratio: 1, maxOutput, threshold: false });
  return {
    learned: { ...stated, excessOutput: 0 },
    isCredible: true,
    mustCompact: !hasFigures || size > ceiling,
  };
}

/** Some servers cut a prompt to fill their window, and then answer with nothing. That is an overflow too. */
export function overflowIn(usage: Usage | undefined, maxOutput: number = Infinity): ErrorClass | undefined {
  if (usage?.cutOffAfter === undefined || usage.cutOffAfter > NO_ROOM || maxOutput <= 2 * NO_ROOM)
    return undefined;
  const limit = usage.inputTokens + usage.cutOffAfter;
  return limit >= SMALLEST_WINDOW ? { kind: "overflow", limit } : undefined;
}

/** The sizes that an accepted view has surely reached. `reported` is its count, if there is one to be trusted. */
export function acceptedSizes(
  view: { estimate: number; live: number; load?: Load },
  reported: number | undefined,
): LearnedSizes {
  const tokens = Math.min(reported ?? view.live / TOLERANCE, TOLERANCE * view.live);
  const { load } = view;
  return {
    ...(load && Object.fromEntries(CAP_NAMES.map((name) => [name, load[name] / TOLERANCE]))),
    window: tokens,
    rejectedEstimate: view.estimate / TOLERANCE,
    // A server that truncates accepts everything, so only its count shows what it has read.
    truncatedAt: reported === undefined ? 0 : tokens / TOLERANCE,
  };
}

/** A count from the provider, beside what we know of the view. */
export interface Count {
  reported: number;
  /** The view's estimate. */
  sent: number;
  /** The least that its text alone should count. */
  expected: number;
  /** The most that any tokenizer would count. It is `Infinity` if the view holds something of unknown size. */
  possible: number;
  window: number;
  /** How much was added to the view since its last trusted count, how much of that is text, and how much the count rose. */
  growth: { added: number; text: number; rise: number } | undefined;
}

export interface Verdict {
  /**
   * `trusted` counts anchor the next prediction, `doubtful` ones are passed over, and `truncated` ones warn.
   * `unreliable` shows that the provider's counts are not the size of the prompt at all.
   */
  kind: "trusted" | "doubtful" | "truncated" | "unreliable";
  /** The count that the next one is compared with. */
  suspect: Suspect | undefined;
  /** The size at which two counts agree that the prompt was cut. */
  truncatedAt?: number | undefined;
}

export function possibleTokens(
  { estimate, tokens }: { estimate: number; tokens: number },
  window: number,
): number {
  const hidden = Math.min(Math.max(HIDDEN.share * window, HIDDEN.min), HIDDEN.max);
  // A prompt that was accepted is within the window, unless the window is somewhat larger than we knew.
  return Math.min(MAX_RATIO * estimate + hidden, Math.max(window, REACH * tokens));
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

/** Whether a count is far too high, as it is if a server adds up the calls that it made for one request. */
function judgeHighCount(
  { reported, sent, possible, window, growth }: Count,
  suspect: Suspect | undefined,
): Verdict | undefined {
  const isExplained = (rise: number, added: number): boolean =>
    rise <= MAX_RATIO * Math.max(added, 0) + SMALLEST_EVIDENCE;
  const isHigh = growth
    ? possible < Infinity && !isExplained(growth.rise, growth.added)
    : reported > possible;
  if (!isHigh) return undefined;
  // If a second count is as far off, the prompt holds more than we can see. A sum would grow much faster.
  const isConfirmed =
    suspect !== undefined &&
    suspect.reported > suspect.sent &&
    isExplained(Math.abs(reported - suspect.reported), Math.abs(sent - suspect.sent)) &&
    reported <= window;
  return isConfirmed ? undefined : { kind: "doubtful", suspect: { sent, reported } };
}

/**
 * Detects false counts and silent truncation. A truncated prompt's count stops growing, unlike an efficient
 * tokenizer's.
 */
export function judgeCount(
  count: Count,
  known: { suspect?: Suspect | undefined; truncatedAt?: number | undefined },
): Verdict {
  const { reported, sent, expected, growth } = count;
  const { suspect, truncatedAt } = known;
  const high = judgeHighCount(count, suspect);
  if (high) return high;

  // A count that leaves out reasoning stands still too, so only text is evidence.
  const { text: added, rise } = growth ?? { text: 0, rise: 0 };
  const isFarBelow = reported < FAR_BELOW * expected && expected - reported > NOTICEABLE;
  const standsStill = added >= NOTICEABLE && rise < FOLLOWS.min * added;
  if (!isFarBelow && !standsStill) {
    // A count from a view that was too small to be cut says nothing about the suspect one.
    const isOpen = suspect && suspect.reported < suspect.sent && reported <= TOLERANCE * suspect.reported;
    return { kind: "trusted", suspect: isOpen ? suspect : undefined };
  }
  // A server that truncates would have read all of a prompt this small.
  if (isFarBelow && truncatedAt !== undefined && sent <= truncatedAt)
    return { kind: "unreliable", suspect: undefined };

  // There is a slope only if an earlier suspect count was for a view of another size.
  const slope =
    suspect && suspect.sent !== sent ? (reported - suspect.reported) / (sent - suspect.sent) : undefined;
  if (slope !== undefined && slope >= FOLLOWS.min && slope <= FOLLOWS.max)
    return { kind: "trusted", suspect: undefined };

  const stoodStillTwice =
    slope !== undefined && slope < FOLLOWS.min && added - rise > SHORTFALL * reported + NOTICEABLE;
  if (!isFarBelow && !stoodStillTwice) return { kind: "doubtful", suspect: { sent, reported } };

  // A server that drops whole messages lands near its window, not on it.
  const lower = Math.min(reported, suspect?.reported ?? 0);
  const higher = Math.max(reported, suspect?.reported ?? 0);
  const agrees = lower >= SMALLEST_EVIDENCE && higher <= TOLERANCE * lower;
  const isSure = agrees && (slope !== undefined || reported < BEYOND_DOUBT * expected);
  return { kind: "truncated", suspect: { sent, reported }, truncatedAt: isSure ? higher : undefined };
}
