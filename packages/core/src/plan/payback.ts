// A smaller view makes every later request cheaper, but the compaction has to be paid for first, and the conversation
// may end at any time. Sizes are in the provider's tokens, and costs in tokens at the input price.

import type { Entry } from "../history/entry.ts";
import type { History } from "../history/reader.ts";
import { reasoningTokens, tokensOf } from "../history/tokens.ts";
import type { CacheState } from "../measure/prompt-cache.ts";
import type { ViewState } from "../measure/views.ts";
import type { CachePrices, Settings } from "../types/index.ts";
import { at, sum } from "../util/values.ts";

/** The share of the free room that a compaction leaves filled. */
const SHARE_LEFT = 0.55;
/** How much of its budget a summary takes, and that budget's share of the free room. */
const SUMMARY_SHARE = 0.4 * 0.19;
/** A conversation is expected to go on for this share of the requests that it has had. */
const HORIZON = 0.5;
/** If it ends at once instead, the loss is at most this share of what the whole history would have cost. */
const MOST_AT_RISK = 0.08;

/** This share of the working set is left for the conversation, however large the instructions and tools are. */
const LEAST_FREE = 2 / 3;
const STUB_TOKENS = 100;

type Subject = Pick<ViewState, "history" | "view" | "layout" | "ratio">;

/** What the summarizer's input costs in each of the two ways. */
export function summaryCosts(
  { history, view, layout, ratio }: Subject,
  { status, prices }: CacheState,
): { warm: number; chunked: number } {
  const summarized = layout.summary ? layout.summarizedCuts.at(-1) : 0;
  // Some models drop the reasoning of a turn once a user's message follows it, so that turn has to be read again.
  const turn = view.entries.slice(view.entries.findLastIndex(({ isRequest }) => isRequest) + 1);
  const isLost = history.envelope.forgetsReasoning && turn.some((entry) => entry.has("reasoning"));
  const uncached = isLost ? ratio * textTokens(turn) : 0;
  // What was cut with no summary is not in the view, so only chunks can make up for it.
  const isWhole = summarized === layout.cut;
  return {
    warm: status === "alive" && isWhole ? prices.read * view.tokens + uncached : Infinity,
    chunked: ratio * textTokens(history.entries.slice(summarized)),
  };
}

/** The working set, raised if the instructions and tools would leave too little of it for the conversation. */
export function workingSetOf(
  state: Pick<ViewState, "history" | "ratio">,
  { cache }: Pick<Settings, "cache">,
): number {
  return Math.max(cache.workingSet, fixedTokens(state) + LEAST_FREE * cache.workingSet);
}

function fixedTokens({ history, ratio }: Pick<ViewState, "history" | "ratio">): number {
  const firstTurn = history.entries.findIndex(({ role }) => role !== "system");
  return ratio * (history.preambleTokens + tokensOf(history.entries.slice(0, firstTurn)));
}

/**
 * What is likely to pay, if anything: a whole compaction, or only pruning, which needs no summary. `summary` says how
 * one would be written, if at all.
 */
export function whatPays(
  state: Subject,
  cache: CacheState,
  settings: Pick<Settings, "cache" | "summary" | "prune">,
  summary: "warm" | "chunked" | undefined,
): "compacting" | "pruning" | undefined {
  const { history, view, ratio } = state;
  const { read, write, output } = cache.prices;
  const fixed = fixedTokens(state);
  const free = workingSetOf(state, settings) - fixed;
  const { requests, cost } = billSoFar(history, cache.prices);
  // An expired prefix has to be written again in any case, so that is the moment to write a smaller one.
  const known = cache.status === "expired" ? write : read;
  const pays = (after: number, summarizing: number): boolean => {
    const extra = summarizing + known * fixed + write * (after - fixed) - known * view.tokens;
    const gain = HORIZON * requests * read * (view.tokens - after);
    return extra <= Math.min(gain, MOST_AT_RISK * ratio * cost);
  };

  const costs = summaryCosts(state, cache);
  const reading = summary === "warm" ? Math.min(costs.warm, costs.chunked) : costs.chunked;
  const writing = output * Math.min(SUMMARY_SHARE * free, settings.summary.maxTokens);
  if (pays(fixed + SHARE_LEFT * free, summary ? reading + writing : 0)) return "compacting";

  if (!settings.prune) return undefined;
  const results = view.entries.filter((entry) => entry.has("result"));
  const kept = settings.prune.keepTokens ?? free / 4;
  const freed = ratio * sum(results, ({ tokens }) => Math.max(0, tokens - STUB_TOKENS)) - kept;
  return freed > view.tokens / 3 && pays(view.tokens - freed, 0) ? "pruning" : undefined;
}

/** What the whole history has cost, at best: with every request cached, and without reasoning, whose size is a guess. */
function billSoFar(
  { entries, preambleTokens }: History,
  prices: CachePrices,
): { requests: number; cost: number } {
  let [requests, size, cost] = [0, preambleTokens, prices.write * preambleTokens];
  for (let item = 0; item < entries.length; item++) {
    const entry = at(entries, item);
    const [{ role }, tokens] = [entry, textTokens([entry])];
    if (role === "assistant" && entries[item - 1]?.role !== "assistant") {
      requests++;
      cost += prices.read * size;
    }
    cost += tokens * (prices.write - prices.read + (role === "assistant" ? prices.output : 0));
    size += tokens;
  }
  return { requests, cost };
}

function textTokens(entries: readonly Entry[]): number {
  return sum(entries, (entry) => entry.tokens - reasoningTokens(entry));
}
