import type { Capacity } from "../measure/capacity.ts";
import type { View } from "../measure/meter.ts";
import type { Compaction, CompactionEvent, Fallback, Report, Step, Warn, Warning } from "../report.ts";
import type { Outcome } from "./job.ts";

type Emit = (event: CompactionEvent) => void;

/** Collects warnings, and announces each one once. */
export class Warnings {
  readonly list: Warning[] = [];
  readonly #emit: Emit;

  constructor(emit: Emit) {
    this.#emit = emit;
  }

  readonly warn: Warn = (code, message) => {
    if (this.adopt({ code, message })) this.#emit({ type: "warning", code, message });
  };

  /** Takes over a warning that has been announced elsewhere. Returns whether it is new here. */
  adopt(warning: Warning): boolean {
    const isNew = !this.list.some(
      ({ code, message }) => code === warning.code && message === warning.message,
    );
    if (isNew) this.list.push(warning);
    return isNew;
  }
}

/** The running account of one compaction. */
export class Account extends Warnings {
  readonly id: number;
  readonly steps: Set<Step> = new Set();
  readonly fallbacks: Fallback[] = [];
  readonly summarizer: Compaction["summarizer"] = { calls: 0, inputTokens: 0, outputTokens: 0 };
  strategy: string | undefined;
  /** A summary that a provider wrote inside its own compaction item. */
  nativeSummary: string | undefined;
  readonly #emit: Emit;
  #characters = 0;
  #hasEnded = false;

  constructor(id: number, emit: Emit) {
    super(emit);
    this.id = id;
    this.#emit = emit;
  }

  startCall(): void {
    this.summarizer.calls++;
    this.addText(0);
  }

  addText(characters: number): void {
    this.#characters += characters;
    // A chunk that another compaction is waiting for may outlive this one.
    if (this.#hasEnded) return;
    this.#emit({ type: "progress", id: this.id, calls: this.summarizer.calls, characters: this.#characters });
  }

  end(ending: Pick<Extract<CompactionEvent, { type: "end" }>, "report" | "error">): void {
    this.#hasEnded = true;
    this.#emit({ type: "end", id: this.id, ...ending });
  }

  endCall(usage: { inputTokens: number; outputTokens: number }): void {
    this.summarizer.inputTokens += usage.inputTokens;
    this.summarizer.outputTokens += usage.outputTokens;
  }
}

export function reportOf(
  view: Pick<View<unknown>, "tokens" | "checkpoint">,
  capacity: Capacity,
  outcome: Outcome,
): Report {
  return {
    tokens: view.tokens,
    ...knownLimits(capacity),
    checkpoint: view.checkpoint,
    compacted: outcome.checkpoint !== undefined,
    chained: false,
    compaction: outcome.compaction,
    warnings: [...outcome.warnings],
  };
}

export function knownLimits({ window, ceiling, threshold }: Capacity): Pick<Report, keyof Capacity> {
  const known = (tokens: number): number | undefined => (Number.isFinite(tokens) ? tokens : undefined);
  return { window: known(window), ceiling: known(ceiling), threshold: known(threshold) };
}
