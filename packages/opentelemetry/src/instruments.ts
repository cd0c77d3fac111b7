import type { Counter, Histogram, Meter } from "@opentelemetry/api";

export type Instruments = Record<
  "tokenUsage" | "duration" | "contextSize" | "compactionDuration" | "storeDuration",
  Histogram
> &
  Record<"cachedTokens" | "summarizerTokens" | "warnings", Counter>;

/** The buckets that the conventions advise. */
const TOKENS = {
  unit: "{token}",
  advice: { explicitBucketBoundaries: Array.from({ length: 14 }, (_, step) => 4 ** step) },
};
const SECONDS = {
  unit: "s",
  advice: { explicitBucketBoundaries: Array.from({ length: 14 }, (_, step) => 0.01 * 2 ** step) },
};

export function instrumentsOf(meter: Meter): Instruments {
  const histogram = (name: string, scale: typeof TOKENS, description: string): Histogram =>
    meter.createHistogram(name, { ...scale, description });
  const counter = (name: string, unit: string, description: string): Counter =>
    meter.createCounter(name, { unit, description });
  return {
    tokenUsage: histogram(
      "gen_ai.client.token.usage",
      TOKENS,
      "The input and output tokens of each request.",
    ),
    duration: histogram("gen_ai.client.operation.duration", SECONDS, "How long each request took."),
    contextSize: histogram("contextfold.context.size", TOKENS, "The size of each history and of its view."),
    compactionDuration: histogram(
      "contextfold.compaction.duration",
      SECONDS,
      "How long each compaction took.",
    ),
    storeDuration: histogram("contextfold.store.duration", SECONDS, "How long each call of the store took."),
    cachedTokens: counter(
      "contextfold.cache.tokens",
      "{token}",
      "Tokens read from the prompt cache and written to it.",
    ),
    summarizerTokens: counter("contextfold.summarizer.tokens", "{token}", "The tokens of all summary calls."),
    warnings: counter("contextfold.warnings", "{warning}", "Warnings, by their code."),
  };
}
