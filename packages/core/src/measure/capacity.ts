import type { Limits } from "../contracts/provider.ts";
import type { Lessons } from "./models.ts";

/** In the provider's tokens. `Infinity` stands for a limit that is unknown or turned off. */
export interface Capacity {
  window: number;
  ceiling: number;
  threshold: number;
}

export interface CapacityInput {
  limits: Limits | undefined;
  lessons: Lessons;
  /** The provider's tokens to one estimated token. */
  ratio: number;
  maxOutput: number | undefined;
  threshold: number | { tokens: number } | false;
}

export function capacityOf({ limits, lessons, ratio, maxOutput = 0, threshold }: CapacityInput): Capacity {
  const window = Math.min(
    limits?.window ?? Infinity,
    lessons.window ?? Infinity,
    lessons.truncatedAt ?? Infinity,
  );
  const ceiling = Math.floor(
    Math.min(
      window - Math.min(maxOutput, window / 2),
      limits?.maxInput ?? Infinity,
      (lessons.refusedEstimate ?? Infinity) * ratio - 1,
    ),
  );
  if (threshold === false) return { window, ceiling, threshold: Infinity };
  const tokens = typeof threshold === "number" ? threshold * ceiling : threshold.tokens;
  return { window, ceiling, threshold: Math.floor(Math.min(tokens, ceiling)) };
}

/**
 * The capacity by what was configured or stated alone. What was merely inferred steers compaction, but one odd
 * request must not lock every other out, so it never stops a request from being sent. `doubt` is the factor by
 * which an unconfirmed density may overstate sizes.
 */
export function firmCapacityOf(input: CapacityInput, doubt: number): Capacity {
  const { window, ceiling, threshold } = capacityOf({ ...input, lessons: { window: input.lessons.window } });
  return { window, ceiling: Math.floor(doubt * ceiling), threshold: Math.floor(doubt * threshold) };
}

/** The allowance that fits beside a prompt, with a margin for the error of its predicted size. */
export function outputLeft(window: number, tokens: number): number {
  return Math.max(1, Math.floor(window - 1.1 * tokens - 16));
}
