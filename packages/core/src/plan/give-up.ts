import type { Trigger } from "../contracts/strategy.ts";

/** A compaction that frees less than this share of the view is not worth a cold cache. */
export const MINIMUM_GAIN = 0.05;

const MAX_STRIKES = 3;
const CLOSE_CALLS = 2;

/** `pace` is the number of model calls since the last compaction, or `Infinity` if there was none. */
export function nextStrikes(strikes: number, pace: number, gain: number): number {
  return pace <= CLOSE_CALLS || gain < MINIMUM_GAIN ? strikes + 1 : 0;
}

export function isThrashing(strikes: number, pace: number): boolean {
  return strikes >= MAX_STRIKES && pace <= CLOSE_CALLS;
}

export interface Impasse {
  trigger: Trigger;
  /** The view cannot be sent as it is. */
  urgent: boolean;
  /** A strategy was tried and failed, as opposed to none being available. */
  failed: boolean;
  fallback: "keep-window" | "none";
}

/** What to do when nothing can stand in for the head. */
export function resolveImpasse({
  trigger,
  urgent,
  failed,
  fallback,
}: Impasse): "keep-window" | "wait" | "throw" {
  if (trigger === "manual") return failed || fallback === "none" ? "throw" : "keep-window";
  if (fallback === "none") return urgent ? "throw" : "wait";
  return urgent || !failed ? "keep-window" : "wait";
}
