import type {
  CallOptions,
  Compaction,
  CompactionEvent,
  Emit,
  Fallback,
  Step,
  SummaryCallRecord,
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

export function addSpending(
  total: Compaction["summarizer"],
  spent: Compaction["summarizer"],
  times = 1,
): void {
  for (const name of ["calls", "inputTokens", "outputTokens"] as const) total[name] += times * spent[name];
  if (spent.cacheReadTokens)
    total.cacheReadTokens = (total.cacheReadTokens ?? 0) + times * spent.cacheReadTokens;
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
  readonly #calls: SummaryCallRecord[] = [];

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

  endCall(call: SummaryCallRecord): void {
    this.#calls.push(call);
    if (call.usage) addSpending(this.summarizer, { calls: 0, ...call.usage });
  }

  /** Reports what was spent after the compaction had stopped waiting. */
  reportSince(before: Compaction["summarizer"]): void {
    const since = { ...this.summarizer };
    addSpending(since, before, -1);
    this.emit({ type: "background", ...since });
  }

  end(ending: Pick<Extract<CompactionEvent, { type: "end" }>, "report" | "error">): void {
    const id = this.#id;
    this.#id = undefined;
    const calls = this.#calls.length > 0 && { summaryCalls: [...this.#calls] };
    if (id !== undefined) this.emit({ type: "end", id, ...ending, ...calls });
  }
}
