import { modelFacts } from "@contextfold/core/adapter";
import type { Page } from "../bill/page.ts";
import { dollars, isPriced, pricesOf, totalOf } from "../bill/prices.ts";
import { breakDown } from "../breakdown.ts";
import { counted, grouped, percent } from "../display/text.ts";
import { EXIT, Failure } from "../failure.ts";
import type { Conversation } from "../input/conversation.ts";
import { type Recording, recordingOf } from "./recording.ts";
import { hasExpired, type Outcome, type Setting, simulate, type Terms } from "./simulate.ts";

export interface ReplayOptions extends Setting {
  window?: number | undefined;
  model?: string | undefined;
  ttl?: number | undefined;
  summarizer: boolean;
}

/** The same findings, for scripts and for people. The first table compares the settings. */
export interface Replay {
  json: object;
  page: Page;
}

/** The first is the one that the manual advises. */
const SETTINGS: readonly Setting[] = [
  { workingSet: 30_000 },
  { workingSet: 60_000 },
  { threshold: { tokens: 50_000 } },
  { threshold: { tokens: 100_000 } },
  {},
];

const MANY_REQUESTS = 500;

export async function replay(
  conversation: Conversation,
  options: ReplayOptions,
  warn: (line: string) => void,
): Promise<Replay> {
  const { threshold, workingSet, model = conversation.model } = options;
  if (options.model && !isPriced(options.model))
    throw new Failure(`no price is known for the model "${options.model}"`, EXIT.usage);
  const recording = await recordingOf(conversation);
  if (recording.steps.length > MANY_REQUESTS)
    warn(`replaying ${counted(recording.steps.length, "request")} at each setting, which takes a while`);
  const ttl = options.ttl ?? (recording.steps.some(({ cachesForAnHour }) => cachesForAnHour) ? 60 : 5);
  const terms: Terms = {
    prices: pricesOf(model, ttl > 30),
    pricesAt: (step) => pricesOf(options.model ?? step.model ?? model, ttl > 30),
    window: options.window ?? modelFacts(model).limits?.window,
    ttlMs: Math.ceil(ttl * 60_000),
    hasSummarizer: options.summarizer,
  };
  const settings = [...(threshold || workingSet ? [{ threshold, workingSet }] : []), ...SETTINGS];
  const outcomes: Outcome[] = [];
  for (const setting of new Map(settings.map((each) => [nameOf(each), each])).values())
    outcomes.push(await simulate(recording, setting, terms));

  const [{ bill, setting }] = outcomes as [Outcome];
  const billed = recording.steps.flatMap(({ usage, model: own = model, cachesForAnHour }) =>
    usage ? totalOf(pricesOf(own, cachesForAnHour).costOf(usage)) : [],
  );
  const logged = billed.length > 0 ? billed.reduce((sum, cost) => sum + cost) : undefined;
  const json = {
    format: conversation.provider.format.name,
    model: conversation.model ?? null,
    pricedAs: terms.prices.model,
    requests: bill.requests,
    logged: logged ?? null,
    without: { cost: totalOf(bill.without), costs: bill.without, tokens: Math.round(bill.historyTokens) },
    settings: outcomes.map(({ setting, bill, kept, unfit }) => ({
      threshold: setting.threshold ?? null,
      workingSet: setting.workingSet ?? null,
      cost: totalOf(bill.with),
      costs: bill.with,
      share: bill.share,
      tokens: Math.round(bill.sentTokens),
      compactions: bill.compactions,
      kept: kept ?? null,
      unfit,
    })),
  };
  const notes = [
    ...notesOf(recording, terms, outcomes),
    ...(logged
      ? [
          `The usage in the log comes to ${dollars(logged)}, with the agent's own compactions and cache misses.`,
        ]
      : []),
  ];
  const tables = {
    "Other settings": settingsTable(outcomes),
    "Where the history's tokens are": tokensTable(recording),
  };
  return { json, page: { title: `${conversation.name}, with ${nameOf(setting)}`, notes, bill, tables } };
}

function nameOf({ threshold, workingSet }: Setting): string {
  const size = typeof threshold === "object" ? grouped(threshold.tokens) : threshold;
  const parts = [workingSet && `a working set of ${grouped(workingSet)}`, size && `a threshold of ${size}`];
  return parts.filter(Boolean).join(" and ") || "the defaults";
}

function settingsTable(outcomes: readonly Outcome[]): string[][] {
  const [{ bill: first }] = outcomes as [Outcome];
  const mean = (tokens: number): string => grouped(Math.round(tokens / first.requests));
  return [
    ["", "Bill", "Share", "Summaries", "Compactions", "Mean view", "Names kept"],
    ["Without contextfold", dollars(totalOf(first.without)), "100%", "", "", mean(first.historyTokens), ""],
    ...outcomes.map(({ setting, bill, kept }) => [
      `With ${nameOf(setting)}`,
      dollars(totalOf(bill.with)),
      `${Math.round(100 * bill.share) > 100 ? "costs more: " : ""}${percent(bill.share, 1)}`,
      dollars(bill.with.summaries),
      grouped(bill.compactions),
      mean(bill.sentTokens),
      kept === undefined ? "" : percent(kept, 1),
    ]),
  ];
}

function tokensTable({ conversation, inspection, ratio, hiddenTokens }: Recording): string[][] {
  const { preamble, system, user, assistant, reasoning, toolCalls, toolResults } = breakDown(
    conversation,
    inspection,
  ).roles;
  const sizes = [preamble + system + hiddenTokens, user, assistant, reasoning, toolCalls, toolResults];
  return [
    ["", "Instructions and tools", "User", "Assistant", "Reasoning", "Tool calls", "Tool results"],
    ["Tokens", ...sizes.map((size) => grouped(Math.round(ratio * size)))],
  ];
}

function* notesOf(
  { conversation, steps, ratio }: Recording,
  { prices, pricesAt, window, ttlMs, hasSummarizer }: Terms,
  outcomes: readonly Outcome[],
): Generator<string> {
  const pauses = steps.filter((step, index) => hasExpired(step, steps[index - 1], ttlMs)).length;
  const models = [...new Set(steps.map((step) => pricesAt(step).model))].join(" and ");
  yield `Prices are the list prices of ${models}${prices.model === conversation.model ? "" : ", which is not the file's own model"}.`;
  yield steps.some(({ at }) => at !== undefined)
    ? `Both sides always hit the cache, except after ${counted(pauses, "pause")} in which it expired.`
    : "The file has no times, so both sides always hit the cache.";
  yield steps.some(({ usage }) => usage)
    ? "Sizes are estimates, fitted to the usage in the log."
    : "Sizes are estimates.";
  if (hasSummarizer)
    yield "No model was called. Each summary is billed at the full length that would be asked for.";
  yield "Names kept: of the earlier paths and names that the model's next calls used, the share that the view held. The model is assumed to act as it did.";
  if (window && ratio * (steps.at(-1)?.historyTokens ?? 0) > window)
    yield `The history outgrows the window of ${grouped(window)}, so without contextfold it could not have been sent.`;
  if (outcomes.some(({ unfit }) => unfit > 0))
    yield "For some requests no view fits. They are billed as they came.";
}
