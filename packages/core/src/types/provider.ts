import type { Format } from "./format.ts";
import type { ModelSummaryRequest, SummaryReply } from "./summarizer.ts";

/** Everything that core knows about one API at one endpoint. */
export interface Provider<Request, Item> {
  format: Format<Request, Item>;
  /** Says what an error thrown by the SDK means. */
  classifyError(error: unknown): ErrorClass;
  /** The model's limits, if they are known. Answers are remembered for a while. */
  limits?(
    model: string,
    signal?: AbortSignal,
    context?: unknown,
  ): Limits | undefined | Promise<Limits | undefined>;
  /**
   * The size of the prompt behind a reply, cached tokens included, if the reply tells. `expected` is the predicted
   * size, for counts that can be read in two ways.
   */
  usage?(reply: unknown, expected?: number): Usage | undefined;
  /** What the provider bills for a reply, if the reply tells. */
  billed?(reply: unknown): BilledUsage | undefined;
  /** The error that a reply reports although the call did not throw, in a form that `classifyError` reads. */
  failure?(reply: unknown): unknown;
  /** Collects a stream's events into a reply, so that streams are observed and retried too. */
  stream?: StreamReader;
  /** Counts exactly, for providers where that costs nothing. The `counter` option overrides it. */
  counter?: Counter<Request>;
  /** The counter that `counter: "exact"` selects. */
  exactCounter?: Counter<Request>;
  /** Answers a lone user message with the given model, without tools or sampling settings. */
  summarize?(request: ModelSummaryRequest): Promise<SummaryReply>;
  /**
   * Whether `summarize` can be given a `view` of this request. It cannot if the request forces a tool or a format, stops
   * at some text, or lets the provider call the caller's own servers.
   */
  summarizesView?(request: Request): boolean;
  /** The provider's own compaction. */
  native?: NativeCompaction<Request, Item>;
  /** How a request refers to an earlier reply in place of sending everything again. */
  chain?: Chaining<Request, Item>;
}

export interface Limits {
  /** Tokens that the prompt and the reply share. */
  window: number;
  /** A separate cap on the prompt. */
  maxInput?: number | undefined;
  /** A cap on the reply. */
  maxOutput?: number | undefined;
}

export interface Usage {
  inputTokens: number;
  /** Set only if a length limit ended the reply: how many tokens it had by then. */
  cutOffAfter?: number | undefined;
}

/** What the provider bills for one reply. Cached tokens are part of the input, and reasoning is part of the output. */
export interface BilledUsage {
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
}

export interface StreamReader {
  /** Whether an event only announces the reply. Such events are held back, so that a refusal can still be retried. */
  isOpening(event: unknown): boolean;
  /** The reply after one more event, as far as `usage`, `failure` and `chain` read it. It starts as `undefined`. */
  collect(reply: unknown, event: unknown): unknown;
}

/** A tokenizer, asked once for each item, or a service that counts whole requests. */
export type Counter<Request> =
  | { countText(text: string): number | Promise<number> }
  | { countRequest(request: Request, signal?: AbortSignal, context?: unknown): number | Promise<number> };

/** More kinds may be added. */
export type ErrorKind =
  | "overflow"
  | "too-large"
  | "rate-limit"
  | "output-limit"
  | "invalid-history"
  | "chain-lost"
  | "other"
  | (string & {});

export interface ErrorClass {
  kind: ErrorKind;
  /** For an overflow, the window that the error states. */
  limit?: number;
  /** For an overflow, the size of the prompt that the error states. */
  actual?: number;
  /** For an invalid history, what was refused: opaque content, or the order of the roles. */
  refused?: "reasoning" | "native" | "repeated-role";
}

/** Gives a meaning to errors whose message or code matches. */
export interface ErrorPattern extends Pick<ErrorClass, "kind" | "refused"> {
  pattern: RegExp;
}

export interface NativeCompaction<Request, Item> {
  /** Names the endpoint and account that can read the output. It is stored, so it must hold no secret. */
  origin: string;
  /** Whether the output repeats the user's messages beside the compaction item. */
  echoesUser?: boolean;
  /** Whether this request may carry the output. If not, its view is made without. Default: any may. */
  accepts?(request: Request): boolean;
  /** Headers for a request that holds a compaction item, ours or the caller's. */
  headers?(request: Request): Record<string, string> | undefined;
  /** For a history that only the provider holds: the request, asking it to compact above `threshold` tokens. */
  delegate?(request: Request, threshold: number): Request;
  /** Compacts all the items of `head`, which fits the window. Resolves to `undefined` to decline. */
  compact(
    head: Request,
    options: {
      instructions: string | undefined;
      signal: AbortSignal;
      onProgress(): void;
      context?: unknown;
      /** The caller's whole request. */
      request?: Request;
      /** The headers of that request which this call should carry too. */
      headers?: Record<string, string> | undefined;
    },
  ): Promise<NativeOutput<Item> | undefined>;
}

export interface NativeOutput<Item> {
  /** Plain JSON, stored and replayed whole. */
  items: readonly Item[];
  /** The summary, where the provider shows it. */
  summary?: string | undefined;
  /** Later reasoning stays valid, as long as it follows these items directly and unedited. */
  keepsReasoning?: boolean | undefined;
  /** The items hold the changes that the head's system items made to the tools, so those are not sent again. */
  holdsTools?: boolean | undefined;
}

export interface Chaining<Request, Item> {
  /** Whether the provider keeps this request and its reply, so that the next request can refer to them. */
  isStored(request: Request): boolean;
  /** The request with only the `items` that come after the reply with this `id`. */
  follow(request: Request, id: string, items: Item[]): Request;
  /** What a reply, or the part of it that has streamed so far, tells of its place in a chain. */
  read(reply: unknown): ChainedReply<Item>;
}

export interface ChainedReply<Item> {
  id: string | undefined;
  /** The id that the provider says it went on from: `null` if it says none, `undefined` if it does not say. */
  previous: string | null | undefined;
  /** The reply as items of a history, once it is complete and stored. */
  items: readonly Item[] | undefined;
}

/** Core never looks inside a request or an item, so past `createCompactor` it drops their types. */
export type AnyProvider = Provider<object, unknown>;
