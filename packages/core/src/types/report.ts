import type { BilledUsage } from "./provider.ts";
import type { Trigger } from "./strategy.ts";
import type { SummaryReply } from "./summarizer.ts";

/** What happened to one request. Apart from `compaction.summary`, it holds no conversation text. */
export interface Report {
  /** The predicted size of the view. */
  tokens: number;
  /** `undefined` where no window is known. */
  window: number | undefined;
  ceiling: number | undefined;
  /** The size above which a request is compacted; `undefined` if none is. */
  threshold: number | undefined;
  /** Identifies the checkpoint behind the view. While it stays the same, the view only grows at its end. */
  checkpoint: string | undefined;
  /** Whether this call put a new checkpoint in force. */
  compacted: boolean;
  /** Whether the request holds only the new items, and refers to the provider's last reply for the rest. */
  chained: boolean;
  /** Present when a compaction was tried, also one that changed nothing. */
  compaction: Compaction | undefined;
  warnings: Warning[];
}

export interface Compaction {
  trigger: Trigger;
  /** The steps that changed the view, in order. */
  steps: Step[];
  /** The strategy that replaced the head, if there was a cut. */
  strategy: string | undefined;
  /** The strategies that were tried before it, in order. */
  fallbacks: Fallback[];
  tokensBefore: number;
  tokensAfter: number;
  /** Items of the history that the view leaves out, in all. */
  removedItems: number;
  /** Results, media and other parts that the view shortens, in all. */
  shortenedParts: number;
  summary: string | undefined;
  /** What the summarizer was asked, not counting stored summaries. `cacheReadTokens` is there if any input was cached. */
  summarizer: { calls: number; inputTokens: number; outputTokens: number; cacheReadTokens?: number };
}

export type Step = "prune" | "cut" | "clip" | "strip-reasoning";

export interface Fallback {
  strategy: string;
  outcome: "declined" | "failed" | "held-back";
  reason: string;
}

export interface Warning {
  code: WarningCode;
  message: string;
}

/** More codes may be added. */
export type WarningCode =
  | "unknown-window"
  | "remote-history"
  | "history-mended"
  | "checkpoint-ignored"
  | "store-failed"
  | "archive-failed"
  | "counter-failed"
  | "rank-failed"
  | "summary-failed"
  | "summary-late"
  | "summary-ignored"
  | "summary-shortened"
  | "summary-adapted"
  | "background-failed"
  | "thrashing"
  | "markers-dropped"
  | "output-lowered"
  | "silent-truncation"
  | "chain-off"
  | "limit-lowered"
  | "unstable-history"
  | "system-dropped"
  | "record-starved"
  | "request-shortened"
  | "store-full"
  | "store-not-shared"
  | "not-compacted"
  | (string & {});

export type Warn = (code: WarningCode, message: string) => void;

/** One request, with its retries. */
export interface RequestRecord extends Pick<Report, "tokens" | "window" | "threshold" | "compacted"> {
  /** The name of the request's format. */
  format: string;
  model: string | undefined;
  /** The predicted size of the whole history, as it would have been sent without contextfold. */
  historyTokens: number;
  /** `undefined` if the reply does not tell. */
  usage: BilledUsage | undefined;
  summarizer: Compaction["summarizer"];
  /** From the call to the end of the reply. It is 0 with `observe`. */
  durationMs: number;
  /** The kind of error with which it ended, or the code of ours that kept it from being sent. */
  error: string | undefined;
}

/** One call of the summarizer. */
export interface SummaryCallRecord {
  /** `undefined` for a function of the caller's that has no label. */
  model: string | undefined;
  /** In milliseconds since 1970. */
  startedAt: number;
  durationMs: number;
  /** `undefined` if no reply came. */
  usage: SummaryReply["usage"];
}

/** Every `start` is followed by exactly one `end` with the same `id`. `background` reports background calls. */
export type CompactionEvent = (
  | { type: "start"; id: number; trigger: Trigger; tokens: number }
  | { type: "progress"; id: number; calls: number; characters: number }
  | {
      type: "end";
      id: number;
      report: Report;
      error?: { code: string; message: string };
      summaryCalls?: SummaryCallRecord[];
    }
  | ({ type: "background" } & Compaction["summarizer"])
  | ({ type: "request" } & RequestRecord)
  | ({ type: "warning" } & Warning)
) & {
  /** The `context` of the call that caused the event, if it had one. */
  context?: unknown;
};

export type Emit = (event: CompactionEvent) => void;
