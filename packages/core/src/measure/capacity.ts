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
  ratio: number;
  maxOutput: number | undefined;
  threshold: number | { tokens: number } | false;
}

export function capacityOf({ limits, lessons, ratio, maxOutput = 0, threshold }: CapacityInput): Capacity {
  const window = Math.min(limits?.window ?? Infinity, lessons.window ?? Infinity);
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

/** The allowance that fits beside a prompt, with a margin for the error of its predicted size. */
export function outputLeft(window: number, tokens: number): number {
  return Math.max(1, Math.floor(window - 1.1 * tokens - 16));
}
