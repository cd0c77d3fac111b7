// Only counts, names and codes are recorded. Messages and summaries may hold the conversation's text.

import type { Compaction, CompactionEvent, RequestRecord, Store } from "@contextfold/core";
import {
  type Attributes,
  context,
  type MeterProvider,
  metrics,
  type Span,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  type TracerProvider,
  trace,
} from "@opentelemetry/api";
import { callAttributes, defined, OPERATION, usageAttributes } from "./attributes.ts";
import { type Instruments, instrumentsOf } from "./instruments.ts";

export interface OpenTelemetryOptions {
  /** Default: the global one. */
  tracerProvider?: TracerProvider | undefined;
  /** Default: the global one, which has to be set by the time of the first event. */
  meterProvider?: MeterProvider | undefined;
}

export interface OpenTelemetry {
  /** For the `onEvent` option. */
  onEvent(event: CompactionEvent): void;
  /** The same store, with a span and a measurement for each call. */
  instrument(store: Store): Store;
}

type Event<Type> = Extract<CompactionEvent, { type: Type }>;

const SCOPE = "contextfold";
const STORE_METHODS = ["find", "put", "getSummary", "setSummary", "lease", "archive"] as const;

export function openTelemetry(options: OpenTelemetryOptions = {}): OpenTelemetry {
  const recorder = new Recorder(options);
  return {
    onEvent: (event) => recorder.record(event),
    instrument(store) {
      const methods = STORE_METHODS.flatMap((name) => {
        const method = store[name] as ((...args: unknown[]) => Promise<unknown>) | undefined;
        return method
          ? [[name, (...args: unknown[]) => recorder.time(name, () => method.apply(store, args))]]
          : [];
      });
      return Object.fromEntries(methods);
    },
  };
}

class Recorder {
  readonly #tracer: Tracer;
  readonly #meterProvider: MeterProvider | undefined;
  /** The compactions under way, by their id. */
  readonly #open = new Map<number, { span: Span; start: number }>();
  #created: Instruments | undefined;

  constructor({ tracerProvider, meterProvider }: OpenTelemetryOptions) {
    this.#tracer = (tracerProvider ?? trace).getTracer(SCOPE);
    this.#meterProvider = meterProvider;
  }

  get #instruments(): Instruments {
    this.#created ??= instrumentsOf((this.#meterProvider ?? metrics).getMeter(SCOPE));
    return this.#created;
  }

  record(event: CompactionEvent): void {
    if (event.type === "request") this.#request(event);
    if (event.type === "end") this.#endCompaction(event);
    if (event.type === "background") this.#spend(event);
    if (event.type === "warning")
      this.#instruments.warnings.add(1, { "contextfold.warning.code": event.code });
    if (event.type === "start")
      this.#open.set(event.id, {
        span: this.#tracer.startSpan("contextfold compact"),
        start: performance.now(),
      });
  }

  async time<Value>(method: string, work: () => Promise<Value>): Promise<Value> {
    const attributes = { "contextfold.store.operation": method };
    const span = this.#tracer.startSpan(`contextfold store ${method}`, { attributes });
    const start = performance.now();
    let error: string | undefined;
    try {
      return await work();
    } catch (cause) {
      error = "store-failed";
      throw cause;
    } finally {
      this.#instruments.storeDuration.record((performance.now() - start) / 1000, {
        ...attributes,
        ...failed(span, error),
      });
      span.end();
    }
  }

  #request({ format, model, usage, durationMs, error, ...sizes }: RequestRecord): void {
    const call = callAttributes(model, format);
    const attributes = defined({
      ...usageAttributes(usage),
      "gen_ai.conversation.compacted": sizes.tokens < sizes.historyTokens,
      "contextfold.history.tokens": sizes.historyTokens,
      "contextfold.view.tokens": sizes.tokens,
      "contextfold.window": sizes.window,
    });
    const failure = this.#modelCall(call, attributes, {
      startedAt: Date.now() - durationMs,
      durationMs,
      error,
    });
    const { duration, tokenUsage, contextSize, cachedTokens } = this.#instruments;
    duration.record(durationMs / 1000, { ...call, ...failure });
    contextSize.record(sizes.historyTokens, { ...call, "contextfold.context.type": "history" });
    contextSize.record(sizes.tokens, { ...call, "contextfold.context.type": "view" });
    if (!usage) return;
    tokenUsage.record(usage.inputTokens, { ...call, "gen_ai.token.type": "input" });
    tokenUsage.record(usage.outputTokens, { ...call, "gen_ai.token.type": "output" });
    cachedTokens.add(usage.cacheReadTokens, { ...call, "contextfold.cache.type": "read" });
    cachedTokens.add(usage.cacheWriteTokens, { ...call, "contextfold.cache.type": "write" });
  }

  #endCompaction({ id, report: { compaction }, error, summaryCalls = [] }: Event<"end">): void {
    const { span, start } = this.#open.get(id) ?? {};
    this.#open.delete(id);
    if (!span || start === undefined) return;
    for (const { model, usage, ...times } of summaryCalls)
      this.#modelCall(
        callAttributes(model),
        usageAttributes(usage),
        { ...times, error: usage ? undefined : "summary-failed" },
        span,
      );
    const kind = defined({
      "contextfold.compaction.trigger": compaction?.trigger,
      "contextfold.compaction.strategy": compaction?.strategy,
      ...failed(span, error?.code),
    });
    const sizes = defined({
      "contextfold.compaction.steps": compaction?.steps,
      "contextfold.compaction.tokens_before": compaction?.tokensBefore,
      "contextfold.compaction.tokens_after": compaction?.tokensAfter,
    });
    span.setAttributes({ ...kind, ...sizes }).end();
    this.#instruments.compactionDuration.record((performance.now() - start) / 1000, kind);
    if (compaction) this.#spend(compaction.summarizer);
  }

  /** The span of a call that has ended. Returns the attributes of its failure. */
  #modelCall(
    call: Attributes,
    attributes: Attributes,
    { startedAt, durationMs, error }: { startedAt: number; durationMs: number; error: string | undefined },
    parent?: Span,
  ): Attributes {
    const name = [call[OPERATION], call["gen_ai.request.model"]].filter(Boolean).join(" ");
    const options = {
      kind: SpanKind.CLIENT,
      startTime: new Date(startedAt),
      attributes: { ...call, ...attributes },
    };
    const span = this.#tracer.startSpan(name, options, parent && trace.setSpan(context.active(), parent));
    const failure = failed(span, error);
    span.end(new Date(startedAt + durationMs));
    return failure;
  }

  #spend({ inputTokens, outputTokens }: Compaction["summarizer"]): void {
    this.#instruments.summarizerTokens.add(inputTokens, { "gen_ai.token.type": "input" });
    this.#instruments.summarizerTokens.add(outputTokens, { "gen_ai.token.type": "output" });
  }
}

/** Marks the span if there is an error, and returns the attributes that say so. */
function failed(span: Span, error: string | undefined): Attributes {
  if (error === undefined) return {};
  span.setStatus({ code: SpanStatusCode.ERROR }).setAttribute("error.type", error);
  return { "error.type": error };
}
