import type { CompactorOptions, Notes, PruneOptions, StrategyName, SummarizerOptions } from "./options.ts";
import type { Counter } from "./provider.ts";
import type { Strategy } from "./strategy.ts";

/** The options, checked and with their defaults. */
export interface Settings
  extends Pick<CompactorOptions<object, unknown>, "window" | "pin" | "redact" | "rank" | "errorPatterns"> {
  threshold: number | { tokens: number } | false;
  strategy: StrategyName | Strategy;
  summarizer: SummarizerOptions | false;
  fallback: "keep-window" | "none";
  textOptions: TextOptions;
  notes(request: object): Promise<Notes>;
  namespace(request: object): string | undefined;
  tail: number;
  digest: number;
  prune: PruneOptions | false;
  summary: SummarySettings;
  counter: Counter<object> | undefined;
  chain: boolean;
  autoRecall: boolean;
  cache: CacheSettings;
}

export interface CacheSettings {
  markers: boolean;
  warmSummary: boolean;
  /** `Infinity` if there is none. */
  workingSet: number;
  ttlMs: number | undefined;
  prices: CachePrices;
  now(): number;
}

/** As multiples of the input price. */
export type CachePrices = Record<"read" | "write" | "output", number>;

/** How text in the user's role is treated. */
export interface TextOptions {
  classify: CompactorOptions<object, unknown>["classifyText"];
  shortenRequest: boolean;
}

export interface SummarySettings {
  prompt: string;
  maxTokens: number;
  chunkTokens: number;
  concurrency: number;
  totalConcurrency: number;
  stallMs: number;
  deadlineMs: number;
  /** Whether full chunks are summarized in the background. */
  inBackground: boolean;
  redact(text: string): string;
}
