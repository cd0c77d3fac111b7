import type { Lessons } from "../measure/models.ts";
import { SMALLEST_EVIDENCE, TOLERANCE } from "./lessons.ts";

/** A count from the provider, beside what we know of the view. */
export interface Count {
  reported: number;
  /** The view's estimate. */
  sent: number;
  /** The least that its text alone should count. */
  expected: number;
  /** Since the last trusted reading of this view: what was added, and by how much the count rose. */
  growth: { added: number; rise: number } | undefined;
}

export interface Verdict {
  /** `trusted` counts anchor the next prediction, `doubtful` ones are passed over, and `truncated` ones warn. */
  kind: "trusted" | "doubtful" | "truncated";
  lessons: Lessons;
}

/** Even a frugal tokenizer counts more than this share of the text that was sent. */
const FAR_BELOW = 0.6;
/** The same request twice shows nothing about growth, so its count must be lower still. */
const BEYOND_DOUBT = 0.5;
/** A count follows the prompt if it moves by between these multiples of what the prompt did. */
const FOLLOWS = { min: 0.25, max: 3 };
/** A count may stand still for a turn, when the provider drops old reasoning say, so a small gap is no proof. */
const SHORTFALL = 0.1;
const NOTICEABLE = 200;

/** Tells a prompt that the server cut silently, whose count stands still, from a tokenizer that is merely frugal. */
export function judgeCount(
  { reported, sent, expected, growth }: Count,
  { suspect, truncatedAt }: Lessons,
): Verdict {
  const { added, rise } = growth ?? { added: 0, rise: 0 };
  const isFarBelow = reported < FAR_BELOW * expected && expected - reported > NOTICEABLE;
  const standsStill = added >= NOTICEABLE && rise < FOLLOWS.min * added;
  if (!isFarBelow && !standsStill) return { kind: "trusted", lessons: {} };

  // `undefined` unless there is an earlier suspect, of another size, to compare with.
  const slope =
    suspect && suspect.sent !== sent ? (reported - suspect.reported) / (sent - suspect.sent) : undefined;
  if (slope !== undefined && slope >= FOLLOWS.min && slope <= FOLLOWS.max)
    return { kind: "trusted", lessons: { suspect: undefined } };

  const lessons: Lessons = { suspect: { sent, reported } };
  const stoodStillTwice =
    slope !== undefined && slope < FOLLOWS.min && added - rise > SHORTFALL * reported + NOTICEABLE;
  if (!isFarBelow && !stoodStillTwice) return { kind: "doubtful", lessons };

  // A server that drops whole messages lands near its window, not on it.
  const lower = Math.min(reported, suspect?.reported ?? 0);
  const higher = Math.max(reported, suspect?.reported ?? 0);
  const agrees = lower >= SMALLEST_EVIDENCE && higher <= TOLERANCE * lower;
  if (agrees && (slope !== undefined || reported < BEYOND_DOUBT * expected))
    lessons.truncatedAt = Math.min(higher, truncatedAt ?? Infinity);
  return { kind: "truncated", lessons };
}
