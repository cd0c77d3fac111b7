import type { Classify } from "../classify/classify.ts";
import { tokensOf } from "../history/tokens.ts";
import type { AnyProvider, CallOptions, Compaction, Emit, RequestRecord } from "../types/index.ts";
import { addSpending, Warnings } from "../util/log.ts";
import type { SendResult } from "./observe.ts";
import type { OutgoingRequest } from "./request.ts";

export interface TallyDependencies {
  provider: Pick<AnyProvider, "format" | "failure" | "billed">;
  classify: Classify;
  /** Absent if nobody listens. Sizing the whole history is then left out. */
  emit: Emit | undefined;
}

/** Concurrent requests share a compaction, but it is paid for once. */
const counted = new WeakSet<Compaction>();

/** Adds up the attempts of one request, and emits its `request` event. */
export class Tally {
  readonly #deps: TallyDependencies;
  readonly #summarizer: Compaction["summarizer"] = { calls: 0, inputTokens: 0, outputTokens: 0 };
  readonly #start = performance.now();
  #compacted = false;
  #last: { sent: OutgoingRequest; result: SendResult } | undefined;

  constructor(deps: TallyDependencies) {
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

  end(onRequest?: CallOptions["onRequest"]): void {
    const { emit } = this.#deps;
    if (!(emit || onRequest) || !this.#last) return;
    const { sent, result } = this.#last;
    const record = this.#record(sent, result);
    if (emit) new Warnings(emit, sent.state.history).emit({ type: "request", ...record });
    onRequest?.(record);
  }

  #record({ state, report }: OutgoingRequest, result: SendResult): RequestRecord {
    const { provider, classify } = this.#deps;
    const { history, view, ratio } = state;
    const reply = "reply" in result ? result.reply : undefined;
    const error = ("error" in result ? result.error : undefined) ?? provider.failure?.(reply);
    const left = view.checkpoint ? history.preambleTokens + tokensOf(history.entries) - view.estimate : 0;
    return {
      format: provider.format.name,
      model: history.envelope.model,
      historyTokens: Math.round(report.tokens + ratio * left),
      tokens: report.tokens,
      window: report.window,
      threshold: report.threshold,
      compacted: this.#compacted,
      usage: provider.billed?.(reply),
      summarizer: this.#summarizer,
      durationMs: Math.round(performance.now() - this.#start),
      error: error === undefined ? undefined : classify(error).kind,
    };
  }
}
