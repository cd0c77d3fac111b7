export interface SummaryRequest {
  /** Instructions and transcript, to be sent as one user message. */
  prompt: string;
  /** Fires when the caller aborts or the summary stalls. */
  signal: AbortSignal;
  /** The longest summary that will be accepted. Reasoning needs room on top of it. */
  maxTokens: number;
  /** Call with each piece of streamed text. It reports progress and holds off the stall time-out. */
  onText(text: string): void;
  /** The `context` of the call that needs this summary. */
  context?: unknown;
}

/** What a provider is asked, as opposed to a caller's own function. */
export interface ModelSummaryRequest extends SummaryRequest {
  model: string;
  /** The output allowance to ask for: `maxTokens`, and as much room for reasoning as the window leaves. */
  maxOutput: number;
  /** The caller's extra request parameters. */
  params?: object | undefined;
  /**
   * The request that needs this summary, if it is for the same provider. The call should carry those of its fields
   * that say where and on whose account the conversation may be processed.
   */
  request?: object | undefined;
  /**
   * A whole request that ends with `prompt`, to be sent in its place. Its start is cached, so nothing in it may change.
   * Only a provider with `summarizesView` is given one.
   */
  view?: object | undefined;
  /** The headers of that request which the call should carry too. */
  headers?: Record<string, string> | undefined;
}

export interface SummaryReply {
  text: string;
  /** Anything but `complete`, the default, is refused. */
  stop?: "complete" | "cut-off" | "refusal" | undefined;
  /** What the call cost. Estimated when absent. */
  usage?: { inputTokens: number; outputTokens: number; cacheReadTokens?: number } | undefined;
}

export type Summarize = (request: SummaryRequest) => Promise<string | SummaryReply>;
