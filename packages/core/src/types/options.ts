import type { Counter, ErrorPattern, Provider } from "./provider.ts";
import type { CompactionEvent } from "./report.ts";
import type { Store } from "./store.ts";
import type { Strategy } from "./strategy.ts";
import type { Summarize } from "./summarizer.ts";

export type StrategyName = "head-summarize" | "keep-window" | "provider-native";

/** Who wrote a text in the user's role. `instructions` are standing rules, and `harness` is any other added text. */
export type Author = "user" | "instructions" | "harness";

/** Text by name, such as a plan or a list of open files. */
export type Notes = Readonly<Record<string, string>>;

/** Returns a score for each passage, in their order. Higher is better, and a score of 0 or less leaves one out. */
export type Rank = (request: RankRequest) => readonly number[] | PromiseLike<readonly number[]>;

export interface RankRequest {
  query: string;
  /** Oldest first. `score` is the built-in one, which is 1 for its best passage and 0 for one that it leaves out. */
  passages: readonly { item: number; text: string; score: number }[];
  signal: AbortSignal | undefined;
  /** The `context` of the call. */
  context: unknown;
}

// Declared as a method, so that a parameter may be annotated with one of the SDK's narrower types.
type Callback<Parameters extends unknown[], Result> = { call(...parameters: Parameters): Result }["call"];

export interface CompactorOptions<Request, Item> {
  provider: Provider<Request, Item>;
  /** The context window in tokens. Default: what the provider knows. A lower limit that it states in an error wins. */
  window?: number | undefined;
  /**
   * Compact above this share of the ceiling, or above this many tokens. Default: 0.8.
   * `false` turns automatic compaction and the retry off; existing checkpoints still apply.
   */
  threshold?: number | { tokens: number } | false | undefined;
  /** What replaces the head. Default: `"head-summarize"`. */
  strategy?: StrategyName | Strategy<Item> | undefined;
  /** Who writes summaries. Default: the provider's client, with the request's model. */
  summarizer?: Summarize | SummarizerOptions | false | undefined;
  /** `"none"` throws at the ceiling instead of cutting without a summary. Default: `"keep-window"`. */
  fallback?: "keep-window" | "none" | undefined;
  /** Items that are never removed or shortened. */
  pin?: Callback<[item: Item, index: number], boolean> | undefined;
  /** Says who wrote a text in the user's role. For `undefined`, its markup and its place decide. */
  classifyText?: Callback<[text: string, item: Item, index: number], Author | undefined> | undefined;
  /** Lets a user message that takes most of the window lose its middle, in place of `cannot-fit`. Default: `false`. */
  shortenRequest?: boolean | undefined;
  /** State that the host owns. It is read at each compaction, or if the user may be another, and sent word for word. */
  notes?: Notes | Callback<[request: Request], Notes | Promise<Notes>> | undefined;
  /**
   * Sees every text before contextfold copies it to a view, a summarizer or a store, and returns what to use instead.
   */
  redact?: ((text: string) => string) | undefined;
  /** Adds the removed passages that best match each new message of the user's to the view. Default: `false`. */
  autoRecall?: boolean | undefined;
  /** Ranks passages for recall, after the exact matches. If it fails, the built-in ranking is used, with a warning. */
  rank?: Rank | undefined;
  /** Where checkpoints and summaries live. Default: a bounded store in memory. */
  store?: Store | undefined;
  /** Keeps tenants apart in a shared store. */
  namespace?: string | Callback<[request: Request], string> | undefined;
  /** The share of the ceiling kept word for word after a cut, at most 0.5. Default: 0.2. */
  tail?: number | undefined;
  /** The share of the ceiling for the digest, at most 0.25. Default: 0.15. */
  digest?: number | undefined;
  /** How old tool results become stubs; `false` turns that off. */
  prune?: PruneOptions | false | undefined;
  summary?: SummaryOptions | undefined;
  /** Counts in place of the estimate. `"exact"` is the provider's tokenizer or counting endpoint. */
  counter?: Counter<Request> | "exact" | undefined;
  /** Works with the provider's prompt cache, to lower the bill. Default: `false`. */
  cache?: boolean | CacheOptions | undefined;
  /** Sends only new items, where the provider can go on from its last reply. Default: `false`. */
  chain?: boolean | undefined;
  /** Writes summaries in the background. Pass `backgroundWork()` to await or stop that. Default: `false`. */
  background?: boolean | BackgroundWork | undefined;
  /** Tried before the provider's own reading of an error. */
  errorPatterns?: readonly ErrorPattern[] | undefined;
  /** Whatever it throws is ignored. */
  onEvent?: ((event: CompactionEvent) => void) | undefined;
}

export interface SummarizerOptions {
  /** A provider with a client. Default: the compactor's own. */
  provider?: Pick<Provider<never, never>, "summarize" | "limits" | "classifyError"> | undefined;
  /** Default: the request's model. Required with another provider. */
  model?: string | undefined;
  /** Extra request parameters for the provider, such as a service tier. */
  params?: object | undefined;
  /** A function, in place of a provider. `model` then only labels its cached summaries. */
  summarize?: Summarize | undefined;
  /** The summarizer's context window. Default: what its provider knows, else the conversation's. */
  window?: number | undefined;
}

export interface CacheOptions {
  /** Sets cache markers where the API needs them and the request has none. Default: `true`. */
  markers?: boolean | undefined;
  /** Asks for a summary at the end of the cached view, where that is cheaper than chunks. Default: `true`. */
  warmSummary?: boolean | undefined;
  /** A view above this many tokens is compacted once that is likely to pay. Default: none. */
  workingSet?: number | undefined;
  /** How long an unused prefix stays cached. Above five minutes, our markers ask for an hour. Default: by the request. */
  ttlMs?: number | undefined;
  /** As multiples of the input price. Default: 0.1, 1.25 and 5. */
  prices?: { read?: number | undefined; write?: number | undefined; output?: number | undefined } | undefined;
  /** The time in milliseconds, for replaying recorded traffic. Default: `Date.now`. */
  now?: (() => number) | undefined;
}

export interface PruneOptions {
  /**
   * The newest tool output, which is never pruned. Default: 40,000, or a fifth of a smaller ceiling, of the results that
   * no later call has superseded.
   */
  keepTokens?: number | undefined;
  /** Prune only if it frees this much. Default: 20,000, or a tenth of a smaller ceiling. */
  minimumGain?: number | undefined;
  /** Tools whose results are never pruned. */
  protectedTools?: readonly string[] | undefined;
}

export interface SummaryOptions {
  /** Replaces the built-in instructions to the summarizer. */
  prompt?: string | undefined;
  /** The longest summary that is accepted. Default: 8,000, or 15% of a smaller ceiling. */
  maxTokens?: number | undefined;
  /** How much is summarized in one call. Default: 16,000, or 60% of a smaller summarizer's window. */
  chunkTokens?: number | undefined;
  /** How many calls run at once in one compaction. Default: 4. */
  concurrency?: number | undefined;
  /** How many calls run at once in all conversations. Default: four times `concurrency`. */
  totalConcurrency?: number | undefined;
  /** Give up on a call after this long without text. Default: 120,000. */
  stallMs?: number | undefined;
  /** A compaction waits this long for a model, then goes on with the digest. The summary is finished for the next one. */
  deadlineMs?: number | undefined;
  /** Sees every text that goes to the summarizer or comes back, and returns what to use instead. */
  redact?: ((text: string) => string) | undefined;
}

/** The options of `withCompaction`, which takes a client instead of a provider. */
export type ClientOptions<Request, Item> = Omit<CompactorOptions<Request, Item>, "provider">;

/** The summaries that are being written in the background. Any number of compactors may share one. */
export interface BackgroundWork {
  /** Resolves once nothing is left to write for the requests so far. It never rejects. */
  idle(): Promise<void>;
  /** Aborts the calls under way and starts no more. Compactions then write their own summaries. */
  stop(): Promise<void>;
}

/** To pass to the SDK beside the request. */
export interface RequestOptions {
  headers?: Record<string, string>;
  signal?: AbortSignal;
}
