import type { Trigger } from "../contracts/strategy.ts";
import type { Settings } from "../settings.ts";

/** Every figure is in estimated tokens. */
export interface Budget {
  /** No view may be larger. */
  limit: number;
  /** A view above this is clipped. It lies below the limit, because an estimate can be too low. */
  line: number;
  /** A view at or below this has room, and the ladder stops. */
  goal: number;
  /** What tail, digest, summary and further growth share. */
  room: number;
  tail: number;
  /** What the tail may take for the sake of unread items, and what it is clipped to. */
  maxTail: number;
  digest: number;
  /** What the user's first message may take, however small the digest. */
  firstMessage: number;
  /** In characters: how far back the digest looks for names, which keeps its cost flat as a history grows. */
  reach: number;
  summary: number;
  protectedOutput: number;
  minimumPrune: number;
}

export interface BudgetInput {
  trigger: Trigger;
  /** Either may be `Infinity`. */
  ceiling: number;
  threshold: number;
  /** The view as it stands, and the whole history. */
  size: number;
  historySize: number;
  /** What can be neither removed nor shortened. */
  fixed: number;
  /** What can be shortened but not removed: the rest of the rounds that hold pins or open calls. */
  tied: number;
  settings: Pick<Settings<never, never>, "tail" | "digest" | "prune" | "summary">;
}

/** Shares are stated of the ceiling at this threshold, and shrink with a lower one. */
const USUAL_THRESHOLD = 0.8;
const GOAL_SHARE = 0.5;
const SUMMARY_SHARE = 0.15;
/** Tail, digest and summary together, so that a compaction always leaves room to grow. */
const MAX_SHARES = 0.7;
const MAX_DIGEST = 24_000;
const SHORTEST_REACH = 400_000;
const SHORT_MESSAGE = 1000;
/** What a manual compaction takes for the ceiling when there is none, unless the history is larger. */
const SMALLEST_CEILING = 8000;

export function planBudget(input: BudgetInput): Budget {
  const { trigger, fixed, settings } = input;
  const { ceiling, usable, threshold, line } = levelsOf(input);
  // Where the fixed part takes up most of a level, some room is still needed, as far as the ceiling has it.
  const roomUnder = (level: number): number =>
    Math.max(0, level - fixed, Math.min(level / 4, (ceiling - fixed) / 2));

  const tied = Math.min(input.tied, roomUnder(threshold) / 3);
  const room = roomUnder(threshold) - tied;
  // The ceiling that a request with nothing fixed would need, to have this much room.
  const whole = room / USUAL_THRESHOLD;
  const shared = whole * Math.min(1, MAX_SHARES / (settings.tail + settings.digest + SUMMARY_SHARE));
  // A compaction that was asked for should have an effect, however large the window.
  const isAsked = trigger === "manual" || trigger === "repair";
  const prune = settings.prune || {};

  return {
    limit: input.ceiling,
    line: fixed + roomUnder(line),
    goal: fixed + tied + GOAL_SHARE * whole,
    room,
    tail: settings.tail * (isAsked ? Math.min(shared, input.historySize) : shared),
    maxTail: usable / 2,
    digest: Math.min(settings.digest * shared, MAX_DIGEST),
    firstMessage: Math.min(SHORT_MESSAGE, roomUnder(line) / 3),
    reach: Math.max(SHORTEST_REACH, 4 * usable),
    summary: Math.floor(Math.min(SUMMARY_SHARE * shared, settings.summary.maxTokens)),
    protectedOutput: prune.keepTokens ?? Math.min(40_000, 0.2 * whole),
    minimumPrune: prune.minimumGain ?? Math.min(20_000, 0.1 * whole),
  };
}

/** The most that a provider's own compaction may take. */
export function nativeRoom({ room }: Budget): number {
  return room / 2;
}

interface Levels {
  ceiling: number;
  /** How much of the ceiling this compaction plans with. */
  usable: number;
  threshold: number;
  line: number;
}

function levelsOf({ trigger, ceiling, threshold, size, historySize }: BudgetInput): Levels {
  if (trigger === "overflow") {
    // There is only one retry, so it is planned against half of what has just proved too much.
    const refused = Math.min(ceiling, size);
    const usable = refused / 2;
    return {
      ceiling: refused,
      usable,
      threshold: Math.min(threshold, USUAL_THRESHOLD * usable),
      line: usable,
    };
  }
  const usable = Number.isFinite(ceiling) ? ceiling : Math.max(historySize, SMALLEST_CEILING);
  return {
    ceiling,
    usable,
    threshold: Math.min(threshold, USUAL_THRESHOLD * usable),
    line: Math.max(USUAL_THRESHOLD * ceiling, Number.isFinite(threshold) ? threshold : 0),
  };
}
