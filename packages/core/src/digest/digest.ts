import { isFinalAnswer } from "../history/indexed.ts";
import { type Digest, type Quote, RECORD_TOKENS, renderRecord } from "../history/markers.ts";
import { roughTokensOf } from "../history/tokens.ts";
import type { Budget } from "../plan/budget.ts";
import { estimateTokens } from "../tokens/estimate.ts";
import type { Layout } from "../types/index.ts";
import { at, sum } from "../util/values.ts";
import type { RemovedItems } from "../view/layout.ts";
import { shortenText } from "../view/shorten.ts";
import { listActivity } from "./activity.ts";
import { listReferences } from "./references.ts";

/** Shares of the digest, and of what the quotes leave. The references get the rest. */
const QUOTE_SHARE = { withTools: 0.35, without: 0.7 };
const ACTIVITY_SHARE = 0.22;

/** A digest is at most this share of what it describes. Otherwise a small cut would free nothing. */
const DIGEST_OF_HEAD = 0.3;

/** The cut layout with its record. If there is no new summary or native item, the previous summary is reused. */
export function withRecord(
  removed: RemovedItems,
  budget: Budget,
  fresh: Pick<Layout, "summary" | "native">,
): Layout {
  const { history, layout, items, prior } = removed;
  const isFresh = fresh.summary !== undefined || fresh.native !== undefined;
  const earlier = layout.summary ?? prior.summary;
  const summary = isFresh ? fresh.summary : earlier && shortenText(earlier, budget.summary);

  const own = items.map((item) => at(history.entries, item)).filter((entry) => entry.blocks.length === 0);
  const removedTokens = prior.removedTokens + roughTokensOf(own, budget.maxTokens);
  const digestBudget = Math.min(budget.digest, Math.max(DIGEST_OF_HEAD * removedTokens, 2 * RECORD_TOKENS));
  const digest = buildDigest(removed, digestBudget - RECORD_TOKENS, budget);
  const { lastUserItem, attachment } = history;
  const request =
    layout.kept.includes(attachment) && attachment > lastUserItem + 1 ? attachment : lastUserItem;
  const record = renderRecord(
    { ...digest, summary, removedTokens, removedItems: prior.removedItems + own.length },
    {
      summaryIsPartial: !isFresh,
      requestUnderWay: request >= 0 && request < (items.at(-1) ?? 0) ? request : undefined,
    },
  );
  return { ...layout, record, summary, native: fresh.native };
}

function buildDigest(
  removed: RemovedItems,
  budget: number,
  { firstMessage, lookbackChars }: Pick<Budget, "firstMessage" | "lookbackChars">,
): Digest {
  const { history, items, prior } = removed;
  const own = items
    .filter((item) => at(history.entries, item).isRequest)
    .map((item): Quote => ({ text: at(history.entries, item).text, item }));
  const usedTools = history.callOf.size > 0 || prior.activity.length > 0;
  const quotes = chooseQuotes([...prior.quotes, ...own], {
    digest: budget,
    firstMessage,
    share: usedTools ? QUOTE_SHARE.withTools : QUOTE_SHARE.without,
    opener: own.findLast(({ item = 0 }) => item === 0 || isFinalAnswer(history, item - 1)),
  });

  const afterQuotes = budget - sum(quotes, quoteTokens);
  const activity = listActivity(removed, ACTIVITY_SHARE * afterQuotes);
  const known = [...quotes.map(({ text }) => text), ...activity].join("\n");
  const references = listReferences(
    removed,
    known,
    afterQuotes - estimateTokens(activity.join("\n")),
    lookbackChars,
  );
  return { quotes, activity, references };
}

const TAG_TOKENS = 18;
const SMALLEST_CLIP = 40;

/** Shares of the digest. The messages that set the task may crowd out the rest, but not all of it. */
const FIRST_SHARE = 0.7;
const NEWEST_SHARE = 0.25;
const KEY_MESSAGES_SHARE = 0.85;

interface QuoteBudget {
  /** The whole digest's budget. */
  digest: number;
  /** What the first message may take in any case. */
  firstMessage: number;
  /** The share of it up to which ordinary messages are added. */
  share: number;
  /** The message that began the present run of work, if it is among the quotes. */
  opener: Quote | undefined;
}

function quoteTokens({ text }: Quote): number {
  return TAG_TOKENS + estimateTokens(text);
}

/** The first message, the opener and the newest, shortened if need be; then whole messages, newest first. */
function chooseQuotes(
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
    const text = fits ? quote.text : shortenText(quote.text, room, quote.item);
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
