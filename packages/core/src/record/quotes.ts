import { estimateTokens } from "../measure/estimate.ts";
import { shorten } from "../plan/shorten.ts";

/** An earlier message of the user. One from an earlier record has lost its place in the history. */
export interface Quote {
  text: string;
  item?: number | undefined;
}

const TAG_TOKENS = 18;
const SMALLEST_CLIP = 40;

/** Shares of the digest. The messages that set the task may crowd out the rest, but not all of it. */
const FIRST_SHARE = 0.7;
const NEWEST_SHARE = 0.25;
const KEY_MESSAGES_SHARE = 0.85;

export interface QuoteBudget {
  /** The whole digest's budget. */
  digest: number;
  /** What the first message may take in any case. */
  firstMessage: number;
  /** The share of it up to which ordinary messages are added. */
  share: number;
  /** The message that began the present run of work, if it is among the quotes. */
  opener: Quote | undefined;
}

export function quoteTokens({ text }: Quote): number {
  return TAG_TOKENS + estimateTokens(text);
}

/** The first message, the opener and the newest, shortened if need be; then whole messages, newest first. */
export function chooseQuotes(
  quotes: readonly Quote[],
  { digest, firstMessage, share, opener }: QuoteBudget,
): Quote[] {
  const chosen = new Map<Quote, string>();
  let used = 0;
  const take = (quote: Quote | undefined, allowance: number, mayShorten: boolean): void => {
    if (!quote || chosen.has(quote)) return;
    const room = allowance - TAG_TOKENS;
    const fits = room > 0 && quote.text.length <= 20 * room && estimateTokens(quote.text) <= room;
    if (!fits && (!mayShorten || room < SMALLEST_CLIP)) return;
    const text = fits
      ? quote.text
      : shorten(quote.text, room, quote.item === undefined ? "" : `item ${quote.item}`);
    chosen.set(quote, text);
    used += quoteTokens({ text });
  };
  const takeKey = (quote: Quote | undefined, ownShare: number): void =>
    take(quote, Math.min(ownShare * digest, KEY_MESSAGES_SHARE * digest - used), true);

  take(quotes[0], Math.max(FIRST_SHARE * digest, firstMessage), true);
  takeKey(opener, FIRST_SHARE);
  take(quotes.at(-1), Math.min(firstMessage / 2, firstMessage - used), false);
  takeKey(quotes.at(-1), NEWEST_SHARE);
  // Many harnesses open with a note on the environment, and the task comes second.
  take(quotes[1], Math.min(NEWEST_SHARE * digest, KEY_MESSAGES_SHARE * digest - used), false);
  for (const quote of quotes.toReversed()) take(quote, share * digest - used, false);

  return quotes.flatMap((quote) => {
    const text = chosen.get(quote);
    return text === undefined ? [] : { ...quote, text };
  });
}
