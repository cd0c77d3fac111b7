export interface SummaryRequest {
  /** Instructions and transcript, to be sent as one user message. */
  prompt: string;
  /** Fires when the caller aborts or the summary stalls. */
  signal: AbortSignal;
  /** The longest summary that will be accepted. Reasoning needs room on top of it. */
  maxTokens: number;
  /** Call with each piece of streamed text. It reports progress and holds off the stall time-out. */
  onText(text: string): void;
}

export interface SummaryReply {
  text: string;
  /** Anything but `complete`, the default, is refused. */
  stop?: "complete" | "cut-off" | "refusal" | undefined;
  /** What the call cost. Estimated when absent. */
  usage?: { inputTokens: number; outputTokens: number } | undefined;
}

export type Summarize = (request: SummaryRequest) => Promise<string | SummaryReply>;
