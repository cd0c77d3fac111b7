import type { Classify } from "../classify/classify.ts";
import type { History } from "../history/reader.ts";
import { tokensOf } from "../history/tokens.ts";
import { findCompactionError } from "../types/errors.ts";
import type { AnyProvider, CallOptions, Compaction, Emit, RequestRecord } from "../types/index.ts";
import { addSpending, Warnings } from "../util/log.ts";
import type { SendResult } from "./observe.ts";
import type { OutgoingRequest } from "./request.ts";

export interface TallyDependencies {
  provider: Pick<AnyProvider, "failure" | "billed">;
  classify: Classify;
  /** Absent if nobody listens. Sizing the whole history is then left out. */
  emit: Emit | undefined;
}

type Outcome = Pick<RequestRecord, "historyTokens" | "tokens" | "window" | "threshold" | "usage" | "error">;

/** Concurrent requests share a compaction, but it is paid for once. */
const counted = new WeakSet<Compaction>();

/** Adds up the attempts of one request, and emits its `request` event. */
export class Tally {
  readonly #deps: TallyDependencies;
  readonly #history: History;
  readonly #summarizer: Compaction["summarizer"] = { calls: 0, inputTokens: 0, outputTokens: 0 };
  readonly #start = performance.now();
  #compacted = false;
  #last: { sent: OutgoingRequest; result: SendResult } | undefined;

  constructor(deps: TallyDependencies, history: History) {
    this.#history = history;
    this.#deps = deps;
  }

  add(sent: OutgoingRequest, result: SendResult): void {
    const { compaction, compacted } = sent.report;
    this.#last = { sent, result };
    this.#compacted ||= compacted;
    if (!compaction || counted.has(compaction)) return;
    counted.add(compaction);
    addSpending(this.#summarizer, compaction.summarizer);
  }

  /** `unsent` is the reason, if nothing was sent. */
  end(onRequest?: CallOptions["onRequest"], unsent?: unknown): void {
    const { emit } = this.#deps;
    if (!emit && !onRequest) return;
    const history = this.#history;
    const record: RequestRecord = {
      format: history.reader.format.name,
      model: history.envelope.model,
      compacted: this.#compacted,
      summarizer: this.#summarizer,
      durationMs: Math.round(performance.now() - this.#start),
      ...(this.#last ? this.#outcome(this.#last.sent, this.#last.result) : unsentOutcome(history, unsent)),
    };
    if (emit) new Warnings(emit, history).emit({ type: "request", ...record });
    onRequest?.(record);
  }

  #outcome({ state, report }: OutgoingRequest, result: SendResult): Outcome {
    const { provider, classify } = this.#deps;
    const { history, view, ratio } = state;
    const reply = "reply" in result ? result.reply : undefined;
    const error = ("error" in result ? result.error : undefined) ?? provider.failure?.(reply);
    const left = view.checkpoint ? history.preambleTokens + tokensOf(history.entries) - view.estimate : 0;
    return {
      historyTokens: Math.round(report.tokens + ratio * left),
      tokens: report.tokens,
      window: report.window,
      threshold: report.threshold,
      usage: provider.billed?.(reply),
      error: error === undefined ? undefined : classify(error).kind,
    };
  }
}

function unsentOutcome({ preambleTokens, entries }: History, reason: unknown): Outcome {
  const tokens = Math.round(preambleTokens + tokensOf(entries));
  const error = findCompactionError(reason)?.code ?? "other";
  return { historyTokens: tokens, tokens, window: undefined, threshold: undefined, usage: undefined, error };
}
