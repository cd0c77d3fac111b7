import {
  type CompactorOptions,
  createCompactor,
  isCompactionError,
  memoryStore,
  type Provider,
  type SummaryReply,
} from "@contextfold/core";
import { estimateTokens, type ModelSummaryRequest } from "@contextfold/core/adapter";
import { Bill, cachedUsage } from "../bill/bill.ts";
import type { Prices } from "../bill/prices.ts";
import { Identifiers } from "./identifiers.ts";
import type { Recording, Step } from "./recording.ts";

/** Sizes are in the provider's tokens. */
export interface Setting {
  threshold?: CompactorOptions<object, unknown>["threshold"];
  workingSet?: number | undefined;
}

export interface Terms {
  /** Those of the conversation's last model. */
  prices: Prices;
  pricesAt(step: Step): Prices;
  window: number | undefined;
  ttlMs: number;
  hasSummarizer: boolean;
}

export interface Outcome {
  setting: Setting;
  bill: Bill;
  /** The share of the needed identifiers that the view held, if any were needed. */
  kept: number | undefined;
  /** Requests for which no view fitted. They are billed as they came. */
  unfit: number;
}

/** The compactor's clock moves only past this. With a longer one, it would add to prices that are already for an hour. */
const SHORT_TTL_MS = 1000;

/** Sends each request of a recording through a compactor, to a provider that only keeps the books. */
export async function simulate(recording: Recording, setting: Setting, terms: Terms): Promise<Outcome> {
  const { conversation, inspection, steps, ratio, hiddenTokens } = recording;
  const { ttlMs } = terms;
  let { prices } = terms;
  const { format } = conversation.provider;
  const bill = new Bill();
  const estimated = (tokens: number): number => Math.ceil(tokens / ratio);
  let now = 0;
  let last = { tokens: 0, historyTokens: 0 };

  const summarize = async (asked: ModelSummaryRequest): Promise<SummaryReply> => {
    const text = standInFor(asked.prompt, bill.with.summaries);
    const cacheReadTokens = asked.view ? ratio * last.tokens : 0;
    const inputTokens = cacheReadTokens + ratio * estimateTokens(asked.prompt);
    bill.addSummaries(
      prices.costOf({ inputTokens, cacheReadTokens, outputTokens: ratio * estimateTokens(text) }),
    );
    return { text };
  };
  const { threshold, workingSet } = setting;
  const store = memoryStore();
  const compactor = createCompactor({
    provider: { ...withHidden(conversation.provider, hiddenTokens), summarize, summarizesView: () => true },
    window: terms.window && estimated(terms.window),
    threshold: typeof threshold === "object" ? { tokens: estimated(threshold.tokens) } : threshold,
    summarizer: terms.hasSummarizer ? undefined : false,
    cache: workingSet
      ? { workingSet: estimated(workingSet), prices: prices.ratios, ttlMs: SHORT_TTL_MS, now: () => now }
      : false,
    store: {
      ...store,
      put(checkpoint) {
        bill.addRecord(checkpoint.layout.record?.replace(STAND_IN, "(A model's summary would stand here.)"));
        return store.put(checkpoint);
      },
    },
  });

  const { items } = format.read(conversation.request);
  const opening = inspection.items.slice(
    0,
    Math.max(
      0,
      inspection.items.findIndex(({ role }) => role !== "system"),
    ),
  );
  const fixed = opening.reduce((sum, { tokens }) => sum + tokens, inspection.preambleTokens + hiddenTokens);
  const identifiers = new Identifiers();
  let unfit = 0;
  for (const [index, step] of steps.entries()) {
    prices = terms.pricesAt(step);
    const isCold = hasExpired(step, steps[index - 1], ttlMs);
    now += isCold ? SHORT_TTL_MS + 1 : 0;
    const prepared = await compactor
      .prepare(format.write(conversation.request, items.slice(0, step.items)))
      .catch((error: unknown) => {
        if (!isCompactionError(error, "cannot-fit")) throw error;
        unfit++;
      });
    if (prepared) compactor.observe(prepared, { reply: {} });
    const { historyTokens, outputTokens } = step;
    const { compacted = false, checkpoint } = prepared?.report ?? {};
    const tokens = prepared && checkpoint ? prepared.report.tokens : historyTokens;
    const costOf = (size: number, cached: number) =>
      prices.costOf(cachedUsage(ratio * size, isCold ? 0 : ratio * cached, outputTokens));
    bill.add(
      { historyTokens: ratio * historyTokens, tokens: ratio * tokens, compacted },
      {
        with: costOf(tokens, compacted ? Math.min(fixed, last.tokens) : last.tokens),
        without: costOf(historyTokens, last.historyTokens),
      },
    );
    last = { tokens, historyTokens };

    identifiers.add(inspection.items.slice(steps[index - 1]?.items ?? 0, step.items));
    if (prepared && compacted) identifiers.replaceView((await compactor.inspect(prepared.request)).items);
    identifiers.check(step.reply);
  }
  return { setting, bill, kept: identifiers.keptShare, unfit };
}

/** A log's usage may show that the cache has outlasted a pause. */
export function hasExpired({ at, usage }: Step, before: Step | undefined, ttlMs: number): boolean {
  const isPause = at !== undefined && before?.at !== undefined && at - before.at > ttlMs;
  return isPause && !(usage && usage.cacheReadTokens > 0.8 * (before.usage?.inputTokens ?? Infinity));
}

/** The provider with a cache that needs no markers, and with room taken by what the file does not show. */
function withHidden(provider: Provider<object, unknown>, tokens: number): Provider<object, unknown> {
  const { markCache: _, cacheLifetime: __, ...format } = provider.format;
  const hidden = " the".repeat((1000 * tokens) / estimateTokens(" the".repeat(1000)));
  const read: typeof format.read = (request) => {
    const envelope = format.read(request);
    return { ...envelope, model: envelope.model ?? "model", preamble: [...envelope.preamble, hidden] };
  };
  return { ...provider, format: { ...format, read } };
}

const LINE_WORDS = 8;
const STAND_IN = /(?:Line [\d.]+ stands in for a real summary\.\s*)+(?<!\s)/;

/** As many words as were asked for. `seed` tells one summary from another, so that none is taken from the store. */
function standInFor(prompt: string, seed: number): string {
  const words = Number(/(\d+) words\.$/.exec(prompt)?.[1] ?? LINE_WORDS);
  const first = Math.round(seed * 1e6) % 500;
  const lines = Array.from(
    { length: Math.ceil(words / LINE_WORDS) },
    (_, line) => `Line ${first + line} stands in for a real summary.`,
  );
  return lines.join("\n");
}
