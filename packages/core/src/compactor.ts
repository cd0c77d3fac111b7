import { type BackgroundQueue, backgroundWork } from "./background/queue.ts";
import { BackgroundSummaries } from "./background/summaries.ts";
import { defaultStore } from "./checkpoint/memory-store.ts";
import { HostNotes } from "./checkpoint/notes.ts";
import { type Classify, classifyWith } from "./classify/classify.ts";
import { CompactionRunner } from "./compact/compact.ts";
import { Coordinator, type Demand } from "./compact/coordinate.ts";
import { Lookalikes } from "./compact/lookalikes.ts";
import { HeadReplacer } from "./compact/replace-head.ts";
import { ThrashDetector } from "./compact/thrash.ts";
import { indexHistory } from "./history/indexed.ts";
import { createHistoryReader, type History } from "./history/reader.ts";
import { inspect } from "./inspect.ts";
import { Meter } from "./measure/meter.ts";
import { Knowledge, Models } from "./measure/models.ts";
import { PromptCache } from "./measure/prompt-cache.ts";
import { Views } from "./measure/views.ts";
import { type PrepareDependencies, prepare } from "./prepare.ts";
import { AutoRecall } from "./recall/auto-recall.ts";
import { type RecallDependencies, recall } from "./recall/recall.ts";
import { Chains } from "./send/chain.ts";
import { Observer, Rejections } from "./send/observe.ts";
import { buildRequest, type OutgoingRequest } from "./send/request.ts";
import { RetryingSender } from "./send/retry.ts";
import { isStream, watchStream } from "./send/stream.ts";
import { Tally } from "./send/tally.ts";
import { resolveSettings } from "./settings.ts";
import { Summaries } from "./summarize/summaries.ts";
import { CompactionError } from "./types/errors.ts";
import type {
  CallOptions,
  Compactor,
  CompactorOptions,
  Emit,
  Prepared,
  Report,
  RequestOptions,
} from "./types/index.ts";
import { createLimit, type Limit } from "./util/concurrency.ts";
import { checkOptions, rules } from "./util/options.ts";

export function createCompactor<Request, Item>(options: CompactorOptions<Request, Item>): Compactor<Request> {
  return createCompactorFor("", { knowledge: new Knowledge() }, options);
}

/** What the compactors of one wrapped client share. They come and go with its accounts, but this stays. */
export interface Shared {
  knowledge: Knowledge;
  /** Bounds the summarizer's calls. The first compactor creates it. */
  limit?: Limit;
}

export function createCompactorFor<Request, Item>(
  account: string,
  shared: Shared,
  options: CompactorOptions<Request, Item>,
): Compactor<Request> {
  // An older Node would otherwise fail on some missing function, in the middle of a request.
  if (!process.getBuiltinModule || !Promise.withResolvers)
    throw new Error(`contextfold needs Node 22.3 or newer, and this is ${process.version}.`);
  const parts = assemble(
    account,
    shared,
    options as CompactorOptions<unknown, unknown> as CompactorOptions<object, unknown>,
  );
  const { read, observer, beginRequest } = parts;
  const outgoing = new WeakMap<Report, OutgoingRequest>();

  const run = async <Given extends Request>(
    request: Given,
    history: History,
    signal: AbortSignal | undefined,
    manual?: Demand["manual"],
  ): Promise<Prepared<Given>> => {
    const prepared = await prepare(parts.prepare, history, { signal, manual }).finally(beginRequest());
    outgoing.set(prepared.report, prepared);
    return { request: viewOf(request, prepared), options: prepared.options, report: prepared.report };
  };

  return {
    prepare: async (request, call = {}) => run(request, read(request, call), call.signal),

    async compact(request, { instructions, ...call } = {}) {
      checkOptions({ instructions }, { instructions: rules.anyText });
      const history = read(request, call);
      const text = instructions?.trim();
      return run(request, history, call.signal, {
        instructions: text ? (history.reader.redact?.(text) ?? text) : undefined,
      });
    },

    observe(prepared, outcome) {
      const sent = outgoing.get(prepared?.report);
      const problem = "observe() takes what this compactor's prepare() returned.";
      if (!sent) throw new CompactionError("invalid-request", problem);
      const retry = observer.observe(sent, outcome) !== undefined;
      const tally = parts.startTally(sent.state.history);
      tally.add(sent, outcome);
      tally.end();
      return { retry };
    },

    async send<Given extends Request, Reply>(
      request: Given,
      transmit: (view: Given, options: RequestOptions) => Reply | PromiseLike<Reply>,
      call: CallOptions = {},
    ) {
      const history = read(request, call);
      const startedAt = performance.now();
      const reader = options.provider.stream;
      const tally = parts.startTally(history);
      const observe: Observer["observe"] = (sent, result) => {
        tally.add(sent, result);
        return observer.observe(sent, result);
      };
      const sender = new RetryingSender<Reply>({
        prepare: (signal) => prepare(parts.prepare, history, { signal, isSending: true, startedAt }),
        transmit: (sent) => transmit(viewOf(request, sent), sent.options),
        observe,
        isStream: (reply) => reader !== undefined && isStream(reply),
      });
      const endRequest = beginRequest();
      let failure: unknown;
      const onEnd = (): void => {
        endRequest();
        tally.end(call.onRequest, failure);
      };
      let isStreaming = false;
      try {
        const { sent, reply } = await sender.send(call.signal);
        if (!reader || !isStream(reply)) return reply;
        isStreaming = true;
        const hasFailed = observer.hasFailed.bind(observer);
        return watchStream(
          { sent, reply },
          { reader, observer: { observe, hasFailed }, sender, onEnd },
        ) as Reply;
      } catch (error) {
        failure = error;
        throw error;
      } finally {
        if (!isStreaming) onEnd();
      }
    },

    recall: async (request, input, call = {}) =>
      recall(parts.prepare, indexHistory(read(request, call)), input, call.signal),

    inspect: async (request, call = {}) => inspect(parts.prepare.views, read(request, call), call.signal),
  };
}

interface Parts {
  read(request: unknown, call: CallOptions): History;
  prepare: PrepareDependencies & RecallDependencies;
  observer: Observer;
  startTally(history: History): Tally;
  /** Holds background work back, and returns a function to call when the request has ended. */
  beginRequest(): () => void;
}

/** Creates a compactor's services, and gives each the others that it uses. All their caches are bounded. */
function assemble(account: string, shared: Shared, options: CompactorOptions<object, unknown>): Parts {
  const settings = resolveSettings(options);
  const { provider, onEvent } = options;
  const { format, native } = provider;
  const store = options.store ?? defaultStore();
  const classify: Classify = (error) => classifyWith(provider, settings.errorPatterns, error);
  const emit: Emit = (event) => {
    // A listener only watches, so neither its errors nor its rejected promises may affect the request.
    (async () => onEvent?.(event))().catch(() => {});
  };

  const models = new Models(shared.knowledge, account);
  const notes = new HostNotes(settings, options.notes);
  shared.limit ??= createLimit(settings.summary.totalConcurrency);
  const meter = new Meter(format, models, settings.counter);
  const recaller = settings.autoRecall ? new AutoRecall(settings) : undefined;
  const views = new Views({ provider, settings, models, meter, notes, recaller });
  const summaries = new Summaries({ provider, settings, models, store, limit: shared.limit });
  const cache = new PromptCache(format, settings.cache, models);
  const replacer = new HeadReplacer({ native, classify, settings, summaries, cache });
  const thrash = new ThrashDetector();
  const lookalikes = new Lookalikes(models);

  const work = options.background === true ? backgroundWork() : options.background;
  const queue = (work || undefined) as BackgroundQueue | undefined;
  const background =
    queue &&
    new BackgroundSummaries({ queue, settings, summaries, thrash, models, classify, emit, replacer });
  const preferHead = background?.preferHead.bind(background);
  const runner = new CompactionRunner({
    settings,
    store,
    native,
    meter,
    notes,
    lookalikes,
    replacer,
    thrash,
    emit,
    preferHead,
  });
  const coordinator = new Coordinator({ settings, store, views, runner, replacer, cache });

  const chains = new Chains(provider, models, settings.chain);
  const rejections = new Rejections();
  return {
    read: createHistoryReader(format, settings),
    prepare: {
      store,
      settings,
      models,
      views,
      rejections,
      coordinator,
      background,
      emit,
      delegate: settings.strategy === "provider-native" ? native?.delegate?.bind(native) : undefined,
      buildRequest: (...args) => buildRequest({ provider, models, chains, cache }, ...args),
    },
    observer: new Observer({ provider, settings, classify, models, meter, chains, rejections, cache, emit }),
    startTally: (history) => new Tally({ provider, classify, emit: onEvent && emit }, history),
    beginRequest: () => queue?.yieldToRequest() ?? (() => {}),
  };
}

/** A format changes only the items and the output allowance, so the caller's type still holds. */
function viewOf<Given>(given: Given, { request }: OutgoingRequest): Given {
  return (request as Given | undefined) ?? given;
}
