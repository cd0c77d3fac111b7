import { CompactionError } from "./errors.ts";
import { type Inspection, inspect } from "./inspect.ts";
import { createKernel } from "./kernel.ts";
import type { CompactorOptions } from "./options.ts";
import { type Intent, prepare } from "./prepare.ts";
import { readHistory } from "./read/history.ts";
import { recall } from "./recall/recall.ts";
import type { Report } from "./report.ts";
import { observe } from "./send/observe.ts";
import type { Ready, RequestOptions } from "./send/ready.ts";
import { Delivery } from "./send/send.ts";
import { isStream } from "./send/stream-shapes.ts";
import { watchStream } from "./send/watch-stream.ts";
import { checkOptions, rules } from "./support/checks.ts";

export interface Prepared<Request> {
  /** The view. It is the caller's own object when nothing had to change. */
  request: Request;
  options: RequestOptions;
  report: Report;
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
}

export interface CompactOptions extends CallOptions {
  /** Added to the summary prompt, now and in later compactions of this conversation. */
  instructions?: string | undefined;
}

/** Serves any number of conversations. Every method takes the whole history, and none changes it. */
export interface Compactor<Request> {
  /** The view to send, compacted first if it has to be. */
  prepare<Given extends Request>(request: Given, options?: CallOptions): Promise<Prepared<Given>>;
  /** Compacts now. Having nothing to compact is no error; a failure throws and leaves the view as it was. */
  compact<Given extends Request>(request: Given, options?: CompactOptions): Promise<Prepared<Given>>;
  /** Learns from how sending went. `retry` says that preparing the request again may get past the error. */
  observe(prepared: Prepared<Request>, outcome: { reply: unknown } | { error: unknown }): { retry: boolean };
  /**
   * Prepares, sends and observes. If the provider refuses a view that can be helped, tries exactly once more.
   * A stream is observed as it is read, and retried only while the caller has seen none of it.
   */
  send<Given extends Request, Reply>(
    request: Given,
    transmit: (view: Given, options: RequestOptions) => Reply | PromiseLike<Reply>,
    options?: CallOptions,
  ): Promise<Reply>;
  /** Answers a call of the recall tool from this history. `input` is the call's arguments, parsed or as JSON. */
  recall(request: Request, input: unknown, options?: CallOptions): Promise<string>;
  /** Where the tokens of the whole history are, and which calls and results do not pair up. */
  inspect(request: Request): Promise<Inspection>;
}

export function createCompactor<Request, Item>(options: CompactorOptions<Request, Item>): Compactor<Request> {
  const kernel = createKernel(options);
  const sent = new WeakMap<Report, Ready<Request, Item>>();

  const begin = (): (() => void) => kernel.settings.background?.yieldToRequest() ?? (() => {});

  const run = async <Given extends Request>(request: Given, intent: Intent): Promise<Prepared<Given>> => {
    const ready = await prepare(kernel, readHistory(kernel, request), intent).finally(begin());
    sent.set(ready.report, ready);
    return { request: viewOf(request, ready), options: ready.options, report: ready.report };
  };

  return {
    prepare: (request, { signal } = {}) => run(request, { signal }),

    async compact(request, { signal, instructions } = {}) {
      checkOptions({ instructions }, { instructions: rules.anyText });
      return run(request, { signal, manual: { instructions: instructions?.trim() || undefined } });
    },

    observe(prepared, outcome) {
      const ready = sent.get(prepared?.report);
      if (!ready)
        throw new CompactionError(
          "invalid-request",
          "observe() takes what this compactor's prepare() returned.",
        );
      return { retry: observe(ready, outcome) !== undefined };
    },

    async send<Given extends Request, Reply>(
      request: Given,
      transmit: (view: Given, options: RequestOptions) => Reply | PromiseLike<Reply>,
      { signal }: CallOptions = {},
    ) {
      const history = readHistory(kernel, request);
      const reader = kernel.provider.stream;
      const delivery = new Delivery<Request, Item, Reply>({
        prepare: (signal) => prepare(kernel, history, { signal }),
        transmit: (ready) => transmit(viewOf(request, ready), ready.options),
      });
      const end = begin();
      let isStreaming = false;
      try {
        const { ready, reply } = await delivery.start(signal);
        if (!reader || !isStream(reply)) return reply;
        isStreaming = true;
        return watchStream({ ready, reply }, delivery, reader, end) as Reply;
      } finally {
        if (!isStreaming) end();
      }
    },

    recall: async (request, input, { signal } = {}) =>
      recall(kernel, readHistory(kernel, request), input, signal),

    inspect: async (request) => inspect(kernel, readHistory(kernel, request)),
  };
}

// A format changes only the items and the output allowance, so the caller's type still holds.
function viewOf<Given>(given: Given, ready: { request: unknown }): Given {
  return (ready.request as Given | undefined) ?? given;
}
