import type { Settings, Trigger } from "../types/index.ts";

/** A provider error that a new checkpoint may fix. `media` is a piece of media that cannot be told from the others. */
export type Rejection = "overflow" | "too-large" | "media" | "reasoning" | "native";

/** Why a compaction runs. */
export interface CompactionRequest {
  trigger: Trigger;
  rejection: Rejection | undefined;
  /** What the caller asked the summary to pay attention to. */
  instructions: string | undefined;
  /** The learned limit that the checkpoint was made for is withdrawn. */
  mayGrow?: boolean | undefined;
  /** What the view has too much of, if removing media would not bring it within the caps. */
  excess?: "items" | "bytes" | undefined;
  /** The view is above the working set, but a summary would not pay yet. */
  onlyPrunes?: boolean | undefined;
}

export interface TriggerInput {
  isManual: boolean;
  /** `false` if the caller has turned automatic compaction off. */
  isAutomatic: boolean;
  rejection: Rejection | undefined;
  /** A checkpoint matches the history but cannot be used. */
  isStale: boolean;
  mayGrow: boolean;
  hasTooMuchMedia: boolean;
  excess: CompactionRequest["excess"];
  isAboveThreshold: boolean;
  onlyPrunes?: boolean | undefined;
}

export function chooseTrigger(input: TriggerInput): Trigger | undefined {
  const { rejection } = input;
  if (input.isManual) return "manual";
  if (rejection === "overflow" || rejection === "too-large") return rejection;
  if (rejection === "media") return "too-large";
  if (rejection || input.isStale) return "repair";
  if (!input.isAutomatic) return undefined;
  if (input.mayGrow) return "repair";
  if (input.excess) return "too-large";
  if (input.isAboveThreshold) return "pressure";
  return input.hasTooMuchMedia ? "too-large" : undefined;
}

/** How a compaction behaves. No other code branches on the trigger. */
export interface Policy {
  /** `shrink` prunes, cuts and clips. The others do only what they say. */
  action: "shrink" | "prune" | "remove-media" | "strip-reasoning" | "restore";
  /** The budget is planned against the ceiling, or against half of the view that was just rejected. */
  planAgainst: "ceiling" | "half-of-rejected";
  /** Cuts without trying to prune first, and sizes the tail by the history, so that a short one is compacted too. */
  forcesCut: boolean;
  /** When the tail is clipped: always, above `clipAbove`, or only if the view also began above the ceiling. */
  clip: "always" | "if-needed" | "if-over-ceiling";
  /** How many passes may run if the view began within the ceiling, and if it began above it. */
  maxPasses: readonly [within: number, above: number];
  /** How many user turns `keep-window` keeps. */
  turnsKept: number;
  /** A view that fits may be sent without this compaction. */
  isOptional: boolean;
  /** Whether it starts only when there is enough to free, and may use a cut that was summarized in the background. */
  isRoutine: boolean;
  /** If no strategy succeeds: `wait` while the view fits, `cut` without a summary at once, or `throw`. */
  onFailure: "wait" | "cut" | "throw";
  /** What is committed: a view that frees enough, one that frees anything, or any that replaces the checkpoint. */
  commit: "if-useful" | "if-smaller" | "always";
  /** `false` if the view is rebuilt from the history, so that the provider has not seen it in this form. */
  viewWasSent: boolean;
  /** `counted` adds to the thrashing count, `limited` only obeys it, and `exempt` ignores it. */
  thrashing: "counted" | "limited" | "exempt";
}

const DEFAULT_POLICY: Policy = {
  action: "shrink",
  planAgainst: "ceiling",
  forcesCut: false,
  clip: "if-needed",
  maxPasses: [2, 2],
  turnsKept: 3,
  isOptional: false,
  isRoutine: false,
  onFailure: "wait",
  commit: "if-useful",
  viewWasSent: true,
  thrashing: "limited",
};

const POLICIES: Record<Trigger, Partial<Policy>> = {
  pressure: { isOptional: true, isRoutine: true, thrashing: "counted" },
  // There is only one retry, so it must succeed.
  overflow: {
    planAgainst: "half-of-rejected",
    clip: "always",
    maxPasses: [1, 1],
    turnsKept: 1,
    onFailure: "cut",
    thrashing: "counted",
  },
  manual: {
    forcesCut: true,
    clip: "if-over-ceiling",
    maxPasses: [1, 4],
    onFailure: "throw",
    commit: "if-smaller",
    thrashing: "exempt",
  },
  repair: { forcesCut: true, isOptional: true, commit: "always", viewWasSent: false },
  "too-large": { action: "remove-media", maxPasses: [1, 1] },
};

/** Only a cut makes for fewer items. */
const EXCESS_POLICIES: Record<"items" | "bytes", Partial<Policy>> = {
  items: { forcesCut: true, onFailure: "cut", thrashing: "counted" },
  bytes: { onFailure: "cut", thrashing: "counted" },
};

export function policyFor({
  trigger,
  rejection,
  mayGrow,
  excess,
  onlyPrunes,
}: Omit<CompactionRequest, "instructions">): Policy {
  if (trigger === "too-large" && excess) {
    // The cap may be far below what was refused, just as a window may be.
    const row = rejection && excess === "bytes" ? POLICIES.overflow : EXCESS_POLICIES[excess];
    // A pass is planned in tokens, and some items have far more bytes than their tokens suggest.
    return { ...DEFAULT_POLICY, ...row, maxPasses: [3, 3] };
  }
  const policy = { ...DEFAULT_POLICY, ...POLICIES[trigger] };
  if (trigger === "pressure" && onlyPrunes)
    return { ...policy, action: "prune", maxPasses: [1, 1], thrashing: "exempt" };
  // The whole history is put back. If that is too much, the usual compaction follows.
  if (trigger === "repair" && !rejection && mayGrow)
    return { ...policy, action: "restore", maxPasses: [1, 1], isOptional: false, thrashing: "exempt" };
  if (rejection) policy.isOptional = false;
  if (rejection !== "reasoning") return policy;
  const commit = policy.commit === "always" ? "if-useful" : policy.commit;
  return { ...policy, action: "strip-reasoning", maxPasses: [1, 1], commit };
}

export interface FallbackInput {
  onFailure: Policy["onFailure"];
  /** The view cannot be sent as it is. */
  isUrgent: boolean;
  /** A strategy was tried and failed. If this is `false`, none was available. */
  hasFailed: boolean;
  fallback: Settings["fallback"];
}

/** What to do when no strategy has replaced the head. */
export function chooseFallback({
  onFailure,
  isUrgent,
  hasFailed,
  fallback,
}: FallbackInput): "keep-window" | "wait" | "throw" {
  if (onFailure === "throw") return hasFailed || fallback === "none" ? "throw" : "keep-window";
  if (fallback === "none") return isUrgent ? "throw" : "wait";
  return isUrgent || !hasFailed ? "keep-window" : "wait";
}
