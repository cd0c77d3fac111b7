import type { Chaining } from "./chain.ts";
import type { Format } from "./format.ts";
import type { NativeCompaction } from "./native.ts";
import type { ModelSummaryRequest, SummaryReply } from "./summarizer.ts";

/** Everything that the kernel knows about one API at one endpoint. */
export interface Provider<Request, Item> {
  format: Format<Request, Item>;
  /** Says what an error thrown by the SDK means. */
  classifyError(error: unknown): ErrorClass;
  /** The model's limits, if they are known. Answers are remembered for a while. */
  limits?(model: string, signal?: AbortSignal): Limits | undefined | Promise<Limits | undefined>;
  /** The size of the prompt behind a reply, cached tokens included, if the reply tells. */
  usage?(reply: unknown): Usage | undefined;
  /** The error that a reply reports although the call did not throw, in a form that `classifyError` reads. */
  failure?(reply: unknown): unknown;
  /** Makes a reply of a stream's events, so that streams are learned from and retried too. */
  stream?: StreamReader;
  /** Counts exactly, for providers where that costs nothing. The `counter` option overrides it. */
  counter?: Counter<Request>;
  /** What `counter: "exact"` stands for. */
  exactCounter?: Counter<Request>;
  /** Answers a lone user message with the given model, without tools or sampling settings. */
  summarize?(request: ModelSummaryRequest): Promise<SummaryReply>;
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
  | { countRequest(request: Request, signal?: AbortSignal): number | Promise<number> };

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
  /** For an invalid history, what was refused: opaque content, or two messages of one role in a row. */
  refused?: "reasoning" | "native" | "repeated-role";
}

/** Gives a meaning to errors whose message or code matches. */
export interface ErrorPattern extends Pick<ErrorClass, "kind" | "refused"> {
  pattern: RegExp;
}
