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
  /** What a tail is clipped to, at most. */
  clippedTail: number;
  digest: number;
  summary: number;
  protectedOutput: number;
  minimumPrune: number;
}

export interface BudgetInput {
  trigger: Trigger;
  ceiling: number;
  threshold: number;
  /** The view as it stands. */
  size: number;
  /** The whole history. */
  historySize: number;
  /** What stays whatever happens: instructions, tools, pins, notes and the current request. */
  fixed: number;
  settings: Pick<Settings<never, never>, "tail" | "digest" | "prune" | "summary">;
}

/** Shares are stated of the ceiling at this threshold, and shrink with a lower one. */
const USUAL_THRESHOLD = 0.8;
const GOAL_SHARE = 0.55;
const SUMMARY_SHARE = 0.15;
/** Tail, digest and summary together, so that a compaction always leaves room to grow. */
const MAX_SHARES = 0.7;
const MAX_DIGEST = 24_000;
/** What a manual compaction takes for the ceiling when there is none. */
const SMALLEST_CEILING = 8000;

export function planBudget(input: BudgetInput): Budget {
  const { trigger, fixed, settings } = input;
  const isOverflow = trigger === "overflow";
  const limit = input.ceiling;
  const ceiling = isOverflow ? Math.min(limit, input.size) : limit;
  const usable = isOverflow ? ceiling / 2 : ceiling;
  const unbounded = Math.max(input.historySize, SMALLEST_CEILING);
  const mark = Math.min(input.threshold, USUAL_THRESHOLD * (Number.isFinite(usable) ? usable : unbounded));

  // Where the fixed part takes up most of a mark, some room is still needed, as far as the ceiling has it.
  const roomUnder = (level: number): number =>
    Math.max(0, level - fixed, Math.min(level / 4, (ceiling - fixed) / 2));
  const room = roomUnder(mark);
  const base = room / USUAL_THRESHOLD;
  const unit = base * Math.min(1, MAX_SHARES / (settings.tail + settings.digest + SUMMARY_SHARE));
  // A compaction that was asked for should have an effect, however large the window.
  const tailUnit = trigger === "manual" || trigger === "repair" ? Math.min(unit, input.historySize) : unit;
  const ownThreshold = Number.isFinite(input.threshold) ? input.threshold : 0;
  const prune = settings.prune || {};

  return {
    limit,
    line: fixed + roomUnder(isOverflow ? usable : Math.max(USUAL_THRESHOLD * ceiling, ownThreshold)),
    goal: fixed + GOAL_SHARE * base,
    room,
    tail: settings.tail * tailUnit,
    clippedTail: usable / 2,
    digest: Math.min(settings.digest * unit, MAX_DIGEST),
    summary: Math.floor(Math.min(SUMMARY_SHARE * unit, settings.summary.maxTokens)),
    protectedOutput: prune.keepTokens ?? Math.min(40_000, 0.2 * base),
    minimumPrune: prune.minimumGain ?? Math.min(20_000, 0.1 * base),
  };
}
