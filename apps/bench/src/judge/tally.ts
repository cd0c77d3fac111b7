const EMPTY = {
  requests: 0,
  /** Requests whose fixed part alone exceeds the window. They count toward nothing below. */
  unservable: 0,
  /** Requests whose history exceeds the window, and so puts a policy to the test. */
  oversized: 0,
  /** The policy threw, and sent nothing. */
  refused: 0,
  overflow: 0,
  /** The policy parted a call from its result, or left no conversation at all. */
  invalid: 0,
  /** The view only repeats a broken pair that the recording has too. */
  leftBroken: 0,
  requestLost: 0,
  literalsNeeded: 0,
  literalsMissed: 0,
  tokens: 0,
  /** Tokens in the leading messages that are unchanged since the previous request. */
  reusedTokens: 0,
};

export type Tally = typeof EMPTY;

const CACHE_READ = 0.1;
const CACHE_WRITE = 1.25;

export function total(tallies: readonly Partial<Tally>[]): Tally {
  const all = { ...EMPTY };
  for (const tally of tallies)
    for (const name of Object.keys(all) as (keyof Tally)[]) all[name] += tally[name] ?? 0;
  return all;
}

/** In uncached input tokens. */
export function costOf({ tokens, reusedTokens }: Tally): number {
  return CACHE_READ * reusedTokens + CACHE_WRITE * (tokens - reusedTokens);
}

export function missedShare({ literalsMissed, literalsNeeded }: Tally): number {
  return literalsMissed / literalsNeeded;
}
