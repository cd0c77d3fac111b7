import { classifyWith } from "../classify/classify.ts";
import type { History } from "../history/reader.ts";
import type { Models } from "../measure/models.ts";
import type { ViewState } from "../measure/views.ts";
import type { AnyProvider, Settings, Store, SummarizerOptions, Warn } from "../types/index.ts";
import type { Limit } from "../util/concurrency.ts";
import { fingerprint } from "../util/hash.ts";
import type { CompactionLog } from "../util/log.ts";
import { Adaptations } from "./adaptations.ts";
import { SummaryCache, type SummaryKeys } from "./cache.ts";
import type { Summarizer, SummarySession } from "./summarizer.ts";
import { SummaryTree } from "./tree.ts";

const ESTIMATE_MARGIN = 1.1;

export interface SummariesDependencies {
  provider: NonNullable<SummarizerOptions["provider"]> & Pick<AnyProvider, "summarizesView">;
  settings: Pick<Settings, "summarizer" | "summary" | "cache" | "errorPatterns">;
  models: Models;
  store: Store;
  limit: Limit;
}

type Summarized = Pick<ViewState, "history" | "limits" | "capacity">;

/** Chooses the model that summarizes a conversation, and sets up its calls. */
export class Summaries {
  readonly #deps: SummariesDependencies;
  readonly #cache: SummaryCache;

  constructor(deps: SummariesDependencies) {
    this.#deps = deps;
    this.#cache = new SummaryCache(deps.store, deps.settings.summary);
  }

  hasSummarizer({ envelope }: History): boolean {
    const { summarizer } = this.#deps.settings;
    return summarizer !== false && Boolean(summarizer.summarize ?? summarizer.model ?? envelope.model);
  }

  /** Whether the summarizer is the conversation's own model, and can be sent the view. */
  canReadView(history: History): boolean {
    const { envelope, request } = history;
    const { summarizer, cache } = this.#deps.settings;
    if (!cache.warmSummary || !summarizer || !this.#deps.provider.summarizesView?.(request)) return false;
    // The instruction would be a second user message in a row.
    if (this.#deps.models.learned(history).repeatedRoles === 0) return false;
    const { provider, summarize, params, model = envelope.model } = summarizer;
    return !provider && !summarize && !params && model === envelope.model;
  }

  async session(subject: Summarized, log: CompactionLog, signal: AbortSignal): Promise<SummarySession> {
    const { settings, models, limit } = this.#deps;
    const summarizer = await this.#choose(subject, signal);
    return {
      summarizer,
      settings: settings.summary,
      lessons: models.lessons,
      subject: models.subject(subject.history, summarizer.id),
      context: subject.history.context,
      limit,
      log,
    };
  }

  async open(subject: Summarized, log: CompactionLog, signal: AbortSignal): Promise<SummaryTree> {
    return new SummaryTree(await this.session(subject, log, signal), this.#cache, subject.history.root);
  }

  /** Stores a summary of the items before `cut` that its compaction did not wait for, and reports what it still costs. */
  keepLate(history: History, cut: number, summary: Promise<string>, log: CompactionLog): void {
    const spent = { ...log.summarizer };
    const store = (text: string): Promise<string> =>
      this.#cache.getOrWrite(
        lateKeys(history, cut),
        new AbortController().signal,
        log.warn,
        async () => text,
      );
    summary
      .then(store)
      .catch(() =>
        log.warn("background-failed", "A summary that went on past its deadline was not finished."),
      )
      .finally(() => log.reportSince(spent));
  }

  findLate(history: History, cut: number, signal: AbortSignal, warn: Warn): Promise<string | undefined> {
    return this.#cache.get(lateKeys(history, cut), signal, warn);
  }

  async #choose(subject: Summarized, signal: AbortSignal): Promise<Summarizer> {
    const { settings, models } = this.#deps;
    const options = settings.summarizer || {};
    const provider = options.provider ?? this.#deps.provider;
    const { context, namespace, envelope } = subject.history;
    const ownModel = envelope.model;
    const model = options.model ?? (options.summarize ? "" : (ownModel ?? ""));
    const id = `summarizer:${fingerprint([model, options.params])}`;

    const isOwnModel = !options.provider && !options.summarize && model === ownModel;
    let limits = isOwnModel ? subject.limits : undefined;
    if (!isOwnModel && !options.summarize)
      limits = await models.limits(provider, model, { signal, context, namespace }, id);
    // A summarizer whose window is unknown is assumed to be no larger than the conversation's model.
    const stated = options.window ?? (isOwnModel ? undefined : (limits?.maxInput ?? limits?.window));
    // Another provider would not understand this request's fields, and must not see its keys.
    const request = provider === this.#deps.provider ? subject.history.request : undefined;
    const headers = request && subject.history.headers;
    const { params, summarize } = options;
    return {
      id,
      model: model || undefined,
      async call(asked, maxOutput, view) {
        if (summarize) return summarize(asked);
        return (
          (await provider.summarize?.({
            ...asked,
            model,
            maxOutput,
            params,
            request,
            headers,
            ...(view && { view }),
          })) ?? ""
        );
      },
      adaptations: summarize
        ? undefined
        : new Adaptations(models.lessons, {
            model: models.subject(subject.history, id).model,
            namespace,
            request,
            params,
            callersCap: request && model === ownModel ? envelope.maxOutput : undefined,
          }),
      classify: (error) => classifyWith(provider, settings.errorPatterns, error),
      nominalWindow: stated ?? subject.limits?.window ?? Infinity,
      window: stated ?? subject.capacity.window,
      isWindowKnown: stated !== undefined || isOwnModel,
      maxOutput: limits?.maxOutput ?? Infinity,
      ratio: Math.max(ESTIMATE_MARGIN, stated === undefined ? models.ratio(subject.history) : 1),
    };
  }
}

function lateKeys({ keys, root }: History, cut: number): SummaryKeys {
  const key = fingerprint(["late summary", keys[cut - 1] ?? root]);
  return { key, legacyKey: key };
}
