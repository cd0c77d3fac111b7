/** No tokenizer is further from the estimate than this. A count outside this range measures something else. */
const MIN_RATIO = 0.4;
export const MAX_RATIO = 4;

/** The weight of the first guess against measured growth, in estimated tokens. */
const GUESS_WEIGHT = 250;
/** How many estimated tokens of evidence are remembered. */
const MEMORY = 50_000;
/** Below about this size, a whole request shows the provider's hidden prompt more than its tokenizer. */
const SMALL_REQUEST = 1000;

/** Running totals in which old evidence fades. */
interface Totals {
  estimated: number;
  reported: number;
}

/** The evidence of how many of a model's tokens go to one estimated token. */
export interface RatioEvidence {
  /** Whole requests, whose counts include overhead that we cannot see. They only give a first guess. */
  requests: Totals;
  /** The growth between two requests, in which the overhead cancels out. */
  growth: Totals;
}

export const NO_EVIDENCE: RatioEvidence = {
  requests: { estimated: 0, reported: 0 },
  growth: { estimated: 0, reported: 0 },
};

export function withCount(
  evidence: RatioEvidence,
  kind: keyof RatioEvidence,
  { estimated, reported }: Totals,
): RatioEvidence {
  if (estimated <= 0 || reported < MIN_RATIO * estimated || reported > MAX_RATIO * estimated) return evidence;
  const old = evidence[kind];
  const fade = Math.min(1, MEMORY / (old.estimated + estimated));
  return {
    ...evidence,
    [kind]: { estimated: old.estimated * fade + estimated, reported: old.reported * fade + reported },
  };
}

/** `prior` is the ratio that holds while there is no evidence. */
export function ratioOf({ requests, growth }: RatioEvidence, prior: number): number {
  const guess = (prior * SMALL_REQUEST + requests.reported) / (SMALL_REQUEST + requests.estimated);
  return (guess * GUESS_WEIGHT + growth.reported) / (GUESS_WEIGHT + growth.estimated);
}

/** Whether there is enough evidence for other conversations to go by. */
export function isTelling({ requests, growth }: RatioEvidence): boolean {
  return requests.estimated + growth.estimated >= 2 * SMALL_REQUEST;
}
