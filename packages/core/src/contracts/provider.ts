import type { Format } from "./format.ts";
import type { SummaryReply, SummaryRequest } from "./summarizer.ts";

/** Everything that the kernel knows about one API at one endpoint. */
export interface Provider<Request, Item> {
  format: Format<Request, Item>;
  /** Says what an error thrown by the SDK means. */
  classifyError(error: unknown): ErrorClass;
  /** The model's limits, if they are known. Answers are remembered for a while. */
  limits?(model: string, signal?: AbortSignal): Limits | undefined | Promise<Limits | undefined>;
  /** The size of the prompt behind a reply, cached tokens included, if the reply tells. */
  usage?(reply: unknown): Usage | undefined;
  /** Counts exactly, for providers where that costs nothing. The `counter` option overrides it. */
  counter?: Counter<Request>;
  /** Answers a lone user message with the given model, without tools or sampling settings. */
  summarize?(request: SummaryRequest & { model: string; params?: object | undefined }): Promise<SummaryReply>;
  /** The provider's own compaction. */
  native?: NativeCompaction<Request, Item>;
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
  /** For an invalid history, the opaque content that was refused. */
  refused?: "reasoning" | "native";
}

/** Gives a meaning to errors whose message or code matches. */
export interface ErrorPattern extends Pick<ErrorClass, "kind" | "refused"> {
  pattern: RegExp;
}

export interface NativeCompaction<Request, Item> {
  /** Names the endpoint and account that can read the output. It is stored, so it must hold no secret. */
  origin: string;
  /** Headers for every request that replays the output. */
  headers?: Readonly<Record<string, string>>;
  /** Compacts all the items of `head`, which fits the window. Resolves to `undefined` to decline. */
  compact(
    head: Request,
    options: { instructions: string | undefined; signal: AbortSignal; onProgress(): void },
  ): Promise<NativeOutput<Item> | undefined>;
}

export interface NativeOutput<Item> {
  /** Plain JSON, stored and replayed whole. */
  items: readonly Item[];
  /** The summary, where the provider shows it. */
  summary?: string | undefined;
  /** Later reasoning stays valid, as long as it follows these items directly and unedited. */
  keepsReasoning?: boolean | undefined;
}
