import { BUILT_IN_STRATEGIES } from "./compact/strategies.ts";
import { type Redact, redactText } from "./history/redact.ts";
import { SUMMARY_PROMPT } from "./summarize/prompt.ts";
import { CompactionError } from "./types/errors.ts";
import type { CompactorOptions, Counter, Settings, SummarizerOptions } from "./types/index.ts";
import { checkOptions, invalidOption, type Rule, rules } from "./util/options.ts";
import { isRecord, valueAt } from "./util/values.ts";

const { callback, either, group, integer, listOf, object, oneOf, share, text, withMethods } = rules;

const provider: Rule = {
  allowed: "a provider from an adapter package",
  accepts: (value) => typeof valueAt(value, "format", "read") === "function",
};
const strategy: Rule = {
  allowed: "{ name, compact() }",
  accepts: (value) => text.accepts(valueAt(value, "name")) && callback.accepts(valueAt(value, "compact")),
};
const notes: Rule = {
  allowed: "an object of strings",
  accepts: (value) => isRecord(value) && Object.values(value).every((note) => typeof note === "string"),
};
const price: Rule = {
  allowed: "a number of 0 or more",
  accepts: (value) => Number.isFinite(value) && Number(value) >= 0,
};
const author = oneOf("user", "instructions", "harness");
const tokens: Rule = {
  ...group({ tokens: integer(1) }),
  accepts: (value) => valueAt(value, "tokens") !== undefined,
};

const RULES: Record<keyof CompactorOptions<unknown, unknown>, Rule> = {
  provider,
  window: integer(1),
  threshold: either(share(1), tokens, oneOf(false)),
  strategy: either(oneOf(...Object.keys(BUILT_IN_STRATEGIES)), strategy),
  summarizer: either(
    callback,
    group({
      provider: withMethods("a provider with a client", "summarize", "classifyError"),
      model: text,
      params: object,
      summarize: callback,
      window: integer(1),
    }),
    oneOf(false),
  ),
  fallback: oneOf("keep-window", "none"),
  pin: callback,
  classifyText: callback,
  shortenRequest: oneOf(true, false),
  notes: either(notes, callback),
  redact: callback,
  autoRecall: oneOf(true, false),
  rank: callback,
  store: withMethods("a store", "find", "put", "getSummary", "setSummary"),
  namespace: either(text, callback),
  tail: share(0.5),
  digest: share(0.25),
  prune: either(
    group({
      keepTokens: integer(0),
      minimumGain: integer(0),
      protectedTools: listOf("tool names", text.accepts),
    }),
    oneOf(false),
  ),
  summary: group({
    prompt: text,
    maxTokens: integer(50),
    chunkTokens: integer(500),
    concurrency: integer(1),
    totalConcurrency: integer(1),
    stallMs: integer(1, 2 ** 31 - 1),
    deadlineMs: integer(1, 2 ** 31 - 1),
    redact: callback,
  }),
  counter: either(
    withMethods("{ countText() }", "countText"),
    withMethods("{ countRequest() }", "countRequest"),
    oneOf("exact"),
  ),
  cache: either(
    oneOf(true, false),
    group({
      markers: oneOf(true, false),
      warmSummary: oneOf(true, false),
      workingSet: integer(1),
      ttlMs: integer(1),
      prices: group({ read: price, write: price, output: price }),
      now: callback,
    }),
  ),
  chain: oneOf(true, false),
  background: either(
    oneOf(true, false),
    withMethods("what backgroundWork() returns", "serve", "yieldToRequest"),
  ),
  errorPatterns: listOf(
    "{ kind, pattern }",
    (value) => text.accepts(valueAt(value, "kind")) && valueAt(value, "pattern") instanceof RegExp,
  ),
  onEvent: callback,
};

type Options = CompactorOptions<object, unknown>;

export function resolveSettings(options: Options): Settings {
  if (!provider.accepts(options?.provider))
    throw invalidOption("provider", options?.provider, provider.allowed);
  checkOptions(options, RULES);
  const { summary = {} } = options;
  const concurrency = summary.concurrency ?? 4;
  const redact = options.redact && checked("redact", options.redact);
  const redactSummary = summary.redact && checked("summary.redact", summary.redact);
  return {
    window: options.window,
    pin: options.pin,
    autoRecall: options.autoRecall ?? false,
    rank: options.rank,
    textOptions: {
      classify(...given) {
        const answer = options.classifyText?.(...given);
        if (answer === undefined || author.accepts(answer)) return answer;
        throw new CompactionError(
          "invalid-option",
          `Option "classifyText" must return ${author.allowed}, or undefined.`,
        );
      },
      shortenRequest: options.shortenRequest ?? false,
    },
    redact,
    errorPatterns: options.errorPatterns,
    threshold: options.threshold ?? 0.8,
    strategy: options.strategy ?? "head-summarize",
    summarizer: resolveSummarizer(options),
    fallback: options.fallback ?? "keep-window",
    tail: options.tail ?? 0.2,
    digest: options.digest ?? 0.15,
    prune: options.prune ?? {},
    counter: resolveCounter(options),
    chain: options.chain ?? false,
    cache: resolveCache(options),
    summary: {
      prompt: summary.prompt ?? SUMMARY_PROMPT,
      maxTokens: summary.maxTokens ?? 8000,
      chunkTokens: summary.chunkTokens ?? 16_000,
      concurrency,
      totalConcurrency: summary.totalConcurrency ?? 4 * concurrency,
      stallMs: summary.stallMs ?? 120_000,
      deadlineMs: summary.deadlineMs ?? Infinity,
      inBackground: Boolean(options.background),
      redact(text) {
        const safe = redact?.(text) ?? text;
        return redactSummary ? redactText(safe, redactSummary) : safe;
      },
    },
    async notes(request) {
      const given =
        typeof options.notes === "function" ? await options.notes(request) : (options.notes ?? {});
      if (!notes.accepts(given))
        throw new CompactionError("invalid-option", `Option "notes" must return ${notes.allowed}.`);
      if (!redact) return given;
      return Object.fromEntries(
        Object.entries(given).map(([name, note]) => [name, redactText(note, redact)]),
      );
    },
    namespace(request) {
      if (typeof options.namespace !== "function") return options.namespace;
      // A missing tenant must not fall into a namespace that others share.
      const name = options.namespace(request);
      if (!text.accepts(name)) throw invalidOption("namespace()", name, text.allowed);
      return name;
    },
  };
}

/** A redactor that returns nothing must not be taken for one that found nothing. */
function checked(name: string, redact: Redact): Redact {
  return (text) => {
    const safe: unknown = redact(text);
    if (typeof safe !== "string")
      throw new CompactionError("invalid-option", `Option "${name}" must return a string.`);
    return safe;
  };
}

function resolveCache({ cache = false, redact, summary }: Options): Settings["cache"] {
  const given = typeof cache === "object" ? cache : {};
  const { read = 0.1, write = 1.25, output = 5 } = given.prices ?? {};
  return {
    markers: cache !== false && given.markers !== false,
    // The view is not redacted, and a redactor is promised to see all that a summarizer does.
    warmSummary: cache !== false && given.warmSummary !== false && !redact && !summary?.redact,
    workingSet: given.workingSet ?? Infinity,
    ttlMs: given.ttlMs,
    prices: { read, write, output },
    now: given.now ?? (() => Date.now()),
  };
}

function resolveCounter({ counter, provider }: Options): Counter<object> | undefined {
  if (counter !== "exact") return counter ?? provider.counter;
  const exact = provider.exactCounter ?? provider.counter;
  if (!exact) throw invalidOption("counter", counter, "your own counter, since this provider cannot count");
  return exact;
}

function resolveSummarizer({ summarizer, provider }: Options): SummarizerOptions | false {
  if (typeof summarizer === "function") return { summarize: summarizer };
  if (summarizer === undefined) return provider.summarize ? {} : false;
  if (summarizer === false) return false;
  if (summarizer.provider && summarizer.summarize) {
    throw invalidOption("summarizer", summarizer, "given either a provider or a summarize function");
  }
  if (summarizer.provider && !summarizer.model)
    throw invalidOption("summarizer.model", undefined, "set for another provider");
  if (!summarizer.provider && !summarizer.summarize && !provider.summarize) {
    throw invalidOption(
      "summarizer",
      summarizer,
      "given a provider or a function, since this provider has no client",
    );
  }
  return summarizer;
}
