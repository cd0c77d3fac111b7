import { findLast } from "../checkpoint/find.ts";
import { withLease } from "../checkpoint/lease.ts";
import type { History } from "../history/reader.ts";
import { excessOf, hasTooMuchMedia } from "../measure/caps.ts";
import type { PromptCache } from "../measure/prompt-cache.ts";
import type { Call, Outcome, ViewState, Views } from "../measure/views.ts";
import { whatPays, workingSetOf } from "../plan/payback.ts";
import { chooseTrigger, policyFor, type Rejection, type TriggerInput } from "../plan/policy.ts";
import type { Settings, Store, StoreCall } from "../types/index.ts";
import { keepAlive } from "../util/abort.ts";
import { SingleFlight } from "../util/concurrency.ts";
import type { CompactionRunner } from "./compact.ts";
import type { HeadReplacer } from "./replace-head.ts";

/** What a request needs beyond staying under the threshold. */
export interface Demand {
  rejection?: Rejection | undefined;
  manual?: { instructions: string | undefined } | undefined;
  /** Turns off the triggers that an earlier compaction of this request has dealt with. */
  handled?: Partial<TriggerInput>;
}

export interface Compacted {
  state: ViewState;
  outcome: Outcome;
}

/** How a shared compaction ended. It counts as a caller's own only if that caller has the same `dedupeKey`. */
type Attempt = { dedupeKey: string | undefined } & ({ outcome: Outcome } | { error: unknown });

export interface CoordinatorDependencies {
  settings: Pick<Settings, "threshold" | "summary" | "cache" | "prune">;
  cache: PromptCache;
  store: Store;
  views: Views;
  runner: CompactionRunner;
  replacer: Pick<HeadReplacer, "uses" | "summaryKind">;
}

/** Decides whether to compact, and makes sure that a history has only one compaction at a time, in all processes. */
export class Coordinator {
  readonly #deps: CoordinatorDependencies;
  readonly #flights = new SingleFlight<Attempt>();

  constructor(deps: CoordinatorDependencies) {
    this.#deps = deps;
  }

  /** Runs the compaction that a request needs. A second one may follow, since size and media are handled separately. */
  async compactIfNeeded(call: Call, state: ViewState, demand: Demand): Promise<Compacted> {
    const start = { state, outcome: { warnings: [] } };
    const input = this.#triggerInput(state, demand);
    const trigger = chooseTrigger(input);
    if (!trigger) return start;

    const first = await this.#compactOnce(call, start, demand);
    const { action } = policyFor({ ...input, trigger });
    const handled: Partial<TriggerInput> = { isStale: false, mayGrow: false };
    if (action === "shrink" || action === "prune")
      Object.assign(handled, { isAboveThreshold: false, excess: undefined });
    if (action === "remove-media") handled.hasTooMuchMedia = false;
    return this.#compactOnce(call, first, { handled });
  }

  /**
   * A caller who wants the same compaction as the one that is running shares its outcome. Any other caller waits for it
   * and then decides again, since it may have been made for another model or a longer system prompt.
   */
  async #compactOnce(call: Call, before: Compacted, demand: Demand): Promise<Compacted> {
    const { state } = before;
    const { history, view, capacity, latest } = state;
    const input = this.#triggerInput(state, demand);
    const trigger = chooseTrigger(input);
    if (!trigger) return before;

    const request = {
      trigger,
      mayGrow: input.mayGrow,
      excess: input.excess,
      onlyPrunes: input.onlyPrunes,
      rejection: demand.rejection,
      instructions: demand.manual?.instructions,
    };
    const dedupeKey = JSON.stringify([request, history.envelope.model, view.estimate, capacity]);
    const deadline = (call.startedAt ?? performance.now()) + this.#deps.settings.summary.deadlineMs;
    const attempt = await this.#flights.share(`${history.key} ${latest?.id}`, call.signal, (signal) => {
      const compute = async (): Promise<Attempt> => ({
        dedupeKey,
        outcome: await this.#deps.runner.run(state, {
          ...request,
          signal,
          deadline,
          archiveNote: call.archiveNote,
        }),
      });
      const leased = this.#withLease(state, { signal, warn: call.warn }, compute);
      return keepAlive(leased).catch((error: unknown) => ({ dedupeKey, error }));
    });

    const isOurs = attempt.dedupeKey === dedupeKey;
    if ("error" in attempt) {
      if (isOurs) throw attempt.error;
      return this.#compactOnce(call, before, demand);
    }
    const { outcome } = attempt;
    const warnings = [...before.outcome.warnings, ...outcome.warnings];
    const after = outcome.checkpoint
      ? { state: await this.#deps.views.build(call, outcome), outcome: { ...outcome, warnings } }
      : { state, outcome: { ...(before.outcome.checkpoint ? before.outcome : outcome), warnings } };
    if (isOurs) return after;
    // A rejection was about the old view, so a new checkpoint cancels it.
    return this.#compactOnce(call, after, outcome.checkpoint ? { ...demand, rejection: undefined } : demand);
  }

  /** Takes the store's lease if a model may be paid. If another process commits first, its checkpoint is used. */
  #withLease(state: ViewState, call: StoreCall, compute: () => Promise<Attempt>): Promise<Attempt> {
    const { history, latest } = state;
    const { store, settings, replacer } = this.#deps;
    if (!replacer.uses(history)) return compute();
    const readResult = async (): Promise<Attempt | undefined> => {
      const checkpoint = await findLast(store, history.keys, call, [history.key]);
      const isNewer = checkpoint && checkpoint.revision > (latest?.revision ?? 0);
      return isNewer ? { dedupeKey: undefined, outcome: { checkpoint, warnings: [] } } : undefined;
    };
    const maxWaitMs = Math.min(settings.summary.stallMs, settings.summary.deadlineMs);
    return withLease(store, { key: history.key, maxWaitMs, readResult, compute }, call);
  }

  #whatPays(state: ViewState): ReturnType<typeof whatPays> {
    const { settings, cache, replacer } = this.#deps;
    const { history, view } = state;
    if (view.tokens <= workingSetOf(state, settings) || isPaused(history)) return undefined;
    return whatPays(state, cache.stateOf(state), settings, replacer.summaryKind(history));
  }

  #triggerInput(state: ViewState, demand: Demand): TriggerInput {
    const { history, latest, view, capacity, caps, mayGrow } = state;
    const threshold = isPaused(history) ? Math.max(capacity.threshold, capacity.ceiling) : capacity.threshold;
    const paying = view.tokens > threshold ? undefined : this.#whatPays(state);
    return {
      rejection: demand.rejection,
      isManual: demand.manual !== undefined,
      isAutomatic: this.#deps.settings.threshold !== false,
      isStale: latest?.id !== view.checkpoint,
      mayGrow,
      isAboveThreshold: view.tokens > threshold || paying !== undefined,
      onlyPrunes: paying === "pruning",
      hasTooMuchMedia: hasTooMuchMedia(view.load, caps),
      excess: excessOf(view.load, caps),
      ...demand.handled,
    };
  }
}

/** Whether the provider is to go on with a turn of its own tools, whose reasoning a compaction would have to strip. */
function isPaused({ entries, envelope }: History): boolean {
  const last = entries.at(-1);
  if (!envelope.bindsReasoning || last?.role !== "assistant" || !last.has("reasoning")) return false;
  return (
    last.parts.some((part) => part.type === "call" && part.answer === "hosted") &&
    last.parts.at(-1)?.type !== "text"
  );
}
