import type {
  CallOptions,
  Compaction,
  CompactionEvent,
  Emit,
  Fallback,
  Step,
  Trigger,
  Warn,
  Warning,
} from "../types/index.ts";

/** Collects warnings, and emits each one once. */
export class Warnings {
  readonly list: Warning[];
  readonly emit: Emit;

  constructor(emit: Emit, { context }: Pick<CallOptions, "context">, list: Warning[] = []) {
    this.emit = context === undefined ? emit : (event) => emit({ ...event, context });
    this.list = list;
  }

  readonly warn: Warn = (code, message) => {
    if (this.add({ code, message })) this.emit({ type: "warning", code, message });
  };

  /** Adds a warning without emitting it. Returns whether it is new. */
  add(warning: Warning): boolean {
    const isNew = !this.list.some(
      ({ code, message }) => code === warning.code && message === warning.message,
    );
    if (isNew) this.list.push(warning);
    return isNew;
  }
}

let lastEventId = 0;

/** Records what one compaction does and spends, and emits its events. */
export class CompactionLog extends Warnings {
  readonly steps: Set<Step> = new Set();
  readonly fallbacks: Fallback[] = [];
  readonly summarizer: Compaction["summarizer"] = { calls: 0, inputTokens: 0, outputTokens: 0 };
  strategy: string | undefined;
  /** A summary that a provider wrote inside its own compaction item. */
  nativeSummary: string | undefined;
  /** Unset at the end, because a summary that another compaction shares may report progress after that. */
  #id: number | undefined;
  #characters = 0;

  start(trigger: Trigger, tokens: number): void {
    this.#id = ++lastEventId;
    this.emit({ type: "start", id: this.#id, trigger, tokens });
  }

  startCall(): void {
    this.summarizer.calls++;
    this.addText(0);
  }

  addText(characters: number): void {
    this.#characters += characters;
    if (this.#id === undefined) return;
    this.emit({ type: "progress", id: this.#id, calls: this.summarizer.calls, characters: this.#characters });
  }

  endCall(usage: { inputTokens: number; outputTokens: number }): void {
    this.summarizer.inputTokens += usage.inputTokens;
    this.summarizer.outputTokens += usage.outputTokens;
  }

  /** Reports what was spent after the compaction had stopped waiting. */
  reportSince({ calls, inputTokens, outputTokens }: Compaction["summarizer"]): void {
    const now = this.summarizer;
    this.emit({
      type: "background",
      calls: now.calls - calls,
      inputTokens: now.inputTokens - inputTokens,
      outputTokens: now.outputTokens - outputTokens,
    });
  }

  end(ending: Pick<Extract<CompactionEvent, { type: "end" }>, "report" | "error">): void {
    const id = this.#id;
    this.#id = undefined;
    if (id !== undefined) this.emit({ type: "end", id, ...ending });
  }
}
