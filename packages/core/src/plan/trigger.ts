import type { Trigger } from "../contracts/strategy.ts";

/** A provider's refusal that a new checkpoint may answer. */
export type Refusal = "overflow" | "too-large" | "reasoning" | "native";

export interface Situation {
  manual: boolean;
  /** `false` when the caller has turned automatic compaction off. */
  automatic: boolean;
  refusal: Refusal | undefined;
  /** A checkpoint matches the history, but would break the promise. */
  stale: boolean;
  tooMuchMedia: boolean;
  aboveThreshold: boolean;
}

export function chooseTrigger(situation: Situation): Trigger | undefined {
  const { refusal } = situation;
  if (situation.manual) return "manual";
  if (refusal === "overflow" || refusal === "too-large") return refusal;
  if (refusal || situation.stale) return "repair";
  if (!situation.automatic) return undefined;
  if (situation.aboveThreshold) return "pressure";
  return situation.tooMuchMedia ? "too-large" : undefined;
}

/** How often one compaction may go round while it keeps landing too high. */
export function maxPasses(trigger: Trigger, aboveCeiling: boolean): number {
  if (trigger === "manual") return aboveCeiling ? 4 : 1;
  return trigger === "overflow" ? 1 : 2;
}
