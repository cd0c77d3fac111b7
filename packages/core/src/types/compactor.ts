import type { RequestOptions } from "./options.ts";
import type { Part, Role } from "./parts.ts";
import type { Report, RequestRecord } from "./report.ts";

export interface Prepared<Request> {
  /** The view. It is the caller's own object when nothing had to change. */
  request: Request;
  options: RequestOptions;
  report: Report;
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
  /** Takes the place of the `namespace` option for this call. */
  namespace?: string | undefined;
  /**
   * Any value of the caller's. It is passed to this call's events, summarizer, counter and look-ups, and never stored.
   */
  context?: unknown;
  /** Headers for the calls that send this conversation to the same provider to be compacted. They are never stored. */
  headers?: Record<string, string> | undefined;
  /** For `send`: gets what this call's `request` event holds. It must not throw. */
  onRequest?: ((record: RequestRecord) => void) | undefined;
}

export interface CompactOptions extends CallOptions {
  /** Added to the summary prompt, now and in later compactions of this conversation. */
  instructions?: string | undefined;
}

/** Serves any number of conversations. Every method takes the whole history, and none changes it. */
export interface Compactor<Request> {
  /** The view to send, compacted first if it has to be. */
  prepare<Given extends Request>(request: Given, options?: CallOptions): Promise<Prepared<Given>>;
  /** Compacts now. It is not an error if there is nothing to compact. A failure throws and keeps the old view. */
  compact<Given extends Request>(request: Given, options?: CompactOptions): Promise<Prepared<Given>>;
  /** Learns from how sending went. `retry` says that preparing the request again may get past the error. */
  observe(prepared: Prepared<Request>, outcome: { reply: unknown } | { error: unknown }): { retry: boolean };
  /**
   * Prepares, sends and observes. If the provider rejects the view and a retry can help, it retries once.
   * A stream is observed as it is read, and retried only while the caller has seen none of it.
   */
  send<Given extends Request, Reply>(
    request: Given,
    transmit: (view: Given, options: RequestOptions) => Reply | PromiseLike<Reply>,
    options?: CallOptions,
  ): Promise<Reply>;
  /** Answers a call of the recall tool from this history. `input` is the call's arguments, parsed or as JSON. */
  recall(request: Request, input: unknown, options?: CallOptions): Promise<string>;
  /** Where the tokens of the whole history are, and which calls and results do not pair up. */
  inspect(request: Request, options?: CallOptions): Promise<Inspection>;
}

/** Where the tokens of a whole history are, by the estimate. */
export interface Inspection extends Pick<Report, "tokens" | "window" | "ceiling" | "threshold"> {
  /** The system prompt and tool definitions, where they are not items. */
  preambleTokens: number;
  items: InspectedItem[];
  brokenPairs: BrokenPair[];
}

export interface InspectedItem {
  role: Role;
  tokens: number;
  parts: { type: Part["type"]; tokens: number; text: string; tool: string | undefined }[];
}

export interface BrokenPair {
  problem: "unanswered-call" | "orphaned-result";
  /** The index of the item that holds the call or the result. */
  item: number;
  id: string | undefined;
  tool: string | undefined;
}
