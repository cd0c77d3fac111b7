import { estimateTokens } from "../measure/estimate.ts";
import type { Budget } from "../plan/budget.ts";
import { isFinalAnswer, type Outline } from "../plan/outline.ts";
import type { Layout } from "../project/layout.ts";
import { at, sum } from "../support/values.ts";
import { listActivity } from "./activity.ts";
import { chooseQuotes, type Quote, quoteTokens } from "./quotes.ts";
import { listReferences } from "./references.ts";

/** A record of the head, built without a model. */
export interface Digest {
  quotes: readonly Quote[];
  activity: readonly string[];
  references: readonly string[];
}

/** What a cut leaves out. */
export interface Removed {
  outline: Outline;
  /** The layout after the cut. */
  layout: Layout;
  /** Indexes into the history, in order. */
  items: readonly number[];
  /** The digest of an earlier record among them. */
  prior: Digest;
}

/** Shares of the digest, and of what the quotes leave. The references get the rest. */
const QUOTE_SHARE = { withTools: 0.35, without: 0.7 };
const ACTIVITY_SHARE = 0.22;

export function buildDigest(
  removed: Removed,
  budget: number,
  { firstMessage, reach }: Pick<Budget, "firstMessage" | "reach">,
): Digest {
  const { outline, items, prior } = removed;
  const own = items
    .filter((item) => at(outline.entries, item).isRequest)
    .map((item): Quote => ({ text: at(outline.entries, item).text, item }));
  const usedTools = outline.callOf.size > 0 || prior.activity.length > 0;
  const quotes = chooseQuotes([...prior.quotes, ...own], {
    digest: budget,
    firstMessage,
    share: usedTools ? QUOTE_SHARE.withTools : QUOTE_SHARE.without,
    opener: own.findLast(({ item = 0 }) => item === 0 || isFinalAnswer(outline, item - 1)),
  });

  const afterQuotes = budget - sum(quotes, quoteTokens);
  const activity = listActivity(removed, ACTIVITY_SHARE * afterQuotes);
  const known = [...quotes.map(({ text }) => text), ...activity].join("\n");
  const references = listReferences(removed, known, afterQuotes - estimateTokens(activity.join("\n")), reach);
  return { quotes, activity, references };
}
