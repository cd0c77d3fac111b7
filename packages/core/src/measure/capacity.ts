import type { LearnedSizes, Limits, Report, Settings } from "../types/index.ts";

/** Sizes in the provider's tokens. `Infinity` means that a limit is unknown or turned off. */
export interface Capacity {
  window: number;
  /** The most that the prompt may take. */
  ceiling: number;
  threshold: number;
}

export interface CapacityInput {
  limits: Limits | undefined;
  learned: LearnedSizes;
  /** How many of the provider's tokens go to one estimated token. */
  ratio: number;
  maxOutput: number | undefined;
  threshold: Settings["threshold"];
}

/** Shares of the window that are set aside for an output allowance that is larger than half of it. */
const OUTPUT_SHARE = { large: 1 / 2, beyondWindow: 1 / 4, least: 1 / 20 };

export function capacityOf(input: CapacityInput, outputShare?: number): Capacity {
  const { limits, learned, ratio, maxOutput = 0, threshold } = input;
  const window = Math.min(
    limits?.window ?? Infinity,
    learned.window ?? Infinity,
    learned.truncatedAt ?? Infinity,
  );
  // An allowance larger than the whole window is a client's default, and says nothing of the reply's length.
  const share = outputShare ?? (maxOutput > window ? OUTPUT_SHARE.beyondWindow : OUTPUT_SHARE.large);
  const ceiling = Math.floor(
    Math.min(
      window - (maxOutput > window / 2 ? share * window : maxOutput),
      limits?.maxInput ?? Infinity,
      (learned.rejectedEstimate ?? Infinity) * ratio - 1,
    ),
  );
  if (threshold === false) return { window, ceiling, threshold: Infinity };
  const tokens = typeof threshold === "number" ? threshold * ceiling : threshold.tokens;
  return { window, ceiling, threshold: Math.floor(Math.min(tokens, ceiling)) };
}

/**
 * The capacity that can rule a request out. Any learned figure may be wrong, so the provider is left to judge, and a
 * window that it states counts only once it has refused this very request. `inflation` is the factor by which
 * learning has raised the view's size.
 */
export function hardCapacityOf(input: CapacityInput, inflation: number, wasRefused: boolean): Capacity {
  const learned = wasRefused ? { window: input.learned.window } : {};
  const { window, ceiling, threshold } = capacityOf({ ...input, learned }, OUTPUT_SHARE.least);
  const scale = wasRefused ? 1 : inflation;
  return { window, ceiling: Math.floor(scale * ceiling), threshold: Math.floor(scale * threshold) };
}

/**
 * The smallest of the limits on a prompt's size. The units differ a little, so it is only fit for rough comparisons.
 */
export function tightest(learned: LearnedSizes, limits?: Limits): number {
  const all = [
    learned.window,
    learned.truncatedAt,
    learned.rejectedEstimate,
    limits?.window,
    limits?.maxInput,
  ];
  return Math.min(...all.map((tokens) => tokens ?? Infinity));
}

/** The output allowance that fits beside a prompt, with a margin for the error in its predicted size. */
export function outputLeft(window: number, tokens: number): number {
  return Math.max(1, Math.floor(window - 1.1 * tokens - 16), Math.floor((window - tokens) / 2));
}

const RECALL_SHARE = 1 / 12;
const MAX_RECALL_TOKENS = 1500;

/** The estimated tokens that `autoRecall` may add to one turn. */
export function recallTokens({ ceiling, threshold }: Capacity, ratio: number): number {
  const share = (RECALL_SHARE * Math.min(threshold, 0.8 * ceiling)) / Math.max(ratio, 1);
  return Math.floor(Math.min(share, MAX_RECALL_TOKENS));
}

export function knownLimits({ window, ceiling, threshold }: Capacity): Pick<Report, keyof Capacity> {
  const known = (tokens: number): number | undefined => (Number.isFinite(tokens) ? tokens : undefined);
  return { window: known(window), ceiling: known(ceiling), threshold: known(threshold) };
}
