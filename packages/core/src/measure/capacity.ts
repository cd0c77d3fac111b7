import type { Limits, Report, Settings } from "../types/index.ts";
import type { LearnedLimits } from "./models.ts";

/** Sizes in the provider's tokens. `Infinity` means that a limit is unknown or turned off. */
export interface Capacity {
  window: number;
  /** The most that the prompt may take. */
  ceiling: number;
  threshold: number;
}

export interface CapacityInput {
  limits: Limits | undefined;
  learned: LearnedLimits;
  /** How many of the provider's tokens go to one estimated token. */
  ratio: number;
  maxOutput: number | undefined;
  threshold: Settings["threshold"];
}

export function capacityOf({ limits, learned, ratio, maxOutput = 0, threshold }: CapacityInput): Capacity {
  const window = Math.min(
    limits?.window ?? Infinity,
    learned.window ?? Infinity,
    learned.truncatedAt ?? Infinity,
  );
  const ceiling = Math.floor(
    Math.min(
      window - Math.min(maxOutput, window / 2),
      limits?.maxInput ?? Infinity,
      (learned.rejectedEstimate ?? Infinity) * ratio - 1,
    ),
  );
  if (threshold === false) return { window, ceiling, threshold: Infinity };
  const tokens = typeof threshold === "number" ? threshold * ceiling : threshold.tokens;
  return { window, ceiling, threshold: Math.floor(Math.min(tokens, ceiling)) };
}

/**
 * The capacity without inferred limits. An inferred limit may cause a compaction but never a `cannot-fit`, so that one
 * odd request cannot lock all others out. `uncertainty` is the factor by which the token ratio may be too high.
 */
export function hardCapacityOf(input: CapacityInput, uncertainty: number): Capacity {
  const { window, ceiling, threshold } = capacityOf({ ...input, learned: { window: input.learned.window } });
  return {
    window,
    ceiling: Math.floor(uncertainty * ceiling),
    threshold: Math.floor(uncertainty * threshold),
  };
}

/** The output allowance that fits beside a prompt, with a margin for the error in its predicted size. */
export function outputLeft(window: number, tokens: number): number {
  return Math.max(1, Math.floor(window - 1.1 * tokens - 16));
}

export function knownLimits({ window, ceiling, threshold }: Capacity): Pick<Report, keyof Capacity> {
  const known = (tokens: number): number | undefined => (Number.isFinite(tokens) ? tokens : undefined);
  return { window: known(window), ceiling: known(ceiling), threshold: known(threshold) };
}
