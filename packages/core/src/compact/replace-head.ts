import type { Classify } from "../classify/classify.ts";
import { listActivity } from "../digest/activity.ts";
import { withRecord } from "../digest/digest.ts";
import { itemsOf } from "../history/entry.ts";
import type { History } from "../history/reader.ts";
import type { Redact } from "../history/redact.ts";
import type { PromptCache } from "../measure/prompt-cache.ts";
import type { ViewState } from "../measure/views.ts";
import type { Budget } from "../plan/budget.ts";
import { formerHead, type Head, headRounds, itemsTokens, planHead } from "../plan/head.ts";
import { summaryCosts } from "../plan/payback.ts";
import type { Pass, Plan } from "../plan/plan.ts";
import { chooseFallback } from "../plan/policy.ts";
import { asSummaryFailure, findFault, summaryFailed, TooCostlyError } from "../summarize/check.ts";
import { cleanSummary } from "../summarize/clean.ts";
import { renderPassages } from "../summarize/prompt.ts";
import type { Summaries } from "../summarize/summaries.ts";
import { passagesOf, summaryPassage } from "../summarize/transcript.ts";
import { summarizeView } from "../summarize/warm.ts";
import { estimateTokens } from "../tokens/estimate.ts";
import { CompactionError } from "../types/errors.ts";
import type {
  AnyProvider,
  Fallback,
  HeadRound,
  Layout,
  Replacement,
  Settings,
  Strategy,
  StrategyInput,
} from "../types/index.ts";
import { abortable, withDeadline } from "../util/abort.ts";
import type { CompactionLog } from "../util/log.ts";
import { at } from "../util/values.ts";
import { canKeepReasoning, checkNative, compactNatively } from "./native.ts";
import { BUILT_IN_STRATEGIES, type Means, type StrategyRules, strategyChain } from "./strategies.ts";
import { earlierCuts, summarizeUnstable } from "./unstable.ts";

const KEEP_WINDOW = BUILT_IN_STRATEGIES["keep-window"].strategy;

/** A layout in which the head is replaced. */
export interface Cut {
  layout: Layout;
  /** The tail's reasoning is still valid, as long as nothing else is changed. */
  keepsReasoning: boolean;
}

/** A running compaction. */
export interface Run {
  before: ViewState;
  plan: Plan;
  /** No model may be called, because compactions have come too often. */
  isThrashing: boolean;
  /** When to stop waiting for a model, by `performance.now()`. */
  deadline: number;
  log: CompactionLog;
  signal: AbortSignal;
}

type PassRun = Run & { pass: Pass } & Pick<StrategyRules, "weighsCost">;

class LateError extends CompactionError {
  constructor() {
    super("summary-failed", "The model did not finish before the deadline.");
  }
}

/** A head whose summary may have been started in the background. The same request then finds it or joins its call. */
export interface PreferredHead extends Head {
  started?: { budget: number; activity: readonly string[] };
}

export interface HeadReplacerDependencies {
  native: AnyProvider["native"];
  classify: Classify;
  settings: Pick<Settings, "strategy" | "fallback" | "summary" | "cache">;
  summaries: Summaries;
  cache: PromptCache;
}

/** May exchange the usual head for one whose summary was started in the background. */
export type PreferHead = (before: ViewState, plan: Plan, pass: Pass, usual: Head) => PreferredHead;

/** Runs the strategies, and checks what they return. */
export class HeadReplacer {
  readonly #deps: HeadReplacerDependencies;
  readonly #chain: StrategyRules[];

  constructor(deps: HeadReplacerDependencies) {
    this.#deps = deps;
    this.#chain = strategyChain(deps.settings.strategy);
  }

  /** What a cut of this history would call first, or `undefined` if it needs no model. */
  uses(history: History): ReturnType<StrategyRules["uses"]> {
    const means = this.#means(history);
    return this.#chain.map((rules) => rules.uses(means)).find(Boolean);
  }

  /** Tries the strategies in order. `"wait"` means that they failed and that the view can be sent as it is. */
  async replace(run: PassRun, preferHead?: PreferHead): Promise<Cut | "wait" | undefined> {
    const { plan, pass, log, signal, isThrashing } = run;
    if (at(this.#chain, 0).keepsRecentTurns) return this.#keepRecentTurns(run);
    const usual = planHead(plan, pass, Infinity);
    if (!usual) return undefined;
    const { isUnstable } = plan;
    const preferred = (): PreferredHead | undefined =>
      isUnstable ? formerHead(plan, pass) : preferHead?.(run.before, plan, pass, usual);
    const head = (plan.policy.isRoutine && preferred()) || usual;

    const { fallback } = this.#deps.settings;
    let failure: CompactionError | undefined;
    for (const { strategy, isBestEffort, weighsCost = false, declineReason, uses } of this.#chain) {
      const skip = (outcome: Fallback["outcome"], reason: string): void => {
        log.fallbacks.push({ strategy: strategy.name, outcome, reason });
      };
      if (isThrashing) {
        skip("held-back", "Compactions have come too often to spend a model call.");
        continue;
      }
      // Only the summarizer's work is cached in pieces. Any other would be paid for in full on each request.
      if (isUnstable && plan.loss && ![undefined, "summarizer"].includes(uses(this.#means(plan.history)))) {
        skip("held-back", "The history keeps changing, so its work would be lost again.");
        continue;
      }
      try {
        const attempt = { ...run, weighsCost: weighsCost && fallback !== "none" };
        const replacement = await this.#ask(attempt, strategy, head, uses(this.#means(plan.history)));
        if (replacement) return this.#cutWith(run, strategy, head, replacement);
        skip(
          "declined",
          declineReason?.(this.#means(plan.history), plan.rejection) ?? "The strategy declined.",
        );
      } catch (cause) {
        signal.throwIfAborted();
        if (cause instanceof TooCostlyError) {
          skip("declined", cause.message);
          continue;
        }
        if (cause instanceof LateError && fallback !== "none") {
          skip("failed", cause.message);
          return this.#cutWithoutWaiting(run, head);
        }
        const error = asSummaryFailure(cause, this.#deps.classify);
        skip("failed", error.message);
        log.warn("summary-failed", `${strategy.name} failed. ${error.message}`);
        if (!isBestEffort) failure = error;
      }
    }

    const { onFailure } = plan.policy;
    const isUrgent = onFailure === "cut" || pass.view.tokens > plan.capacity.ceiling;
    const decision = chooseFallback({ onFailure, isUrgent, hasFailed: failure !== undefined, fallback });
    if (decision === "wait") return "wait";
    if (decision === "keep-window") return this.#keepRecentTurns(run);
    const reasons = log.fallbacks.map(({ reason }) => reason).join(" ");
    const message = `The head cannot be cut, since fallback is "none". ${reasons}`;
    throw failure ?? new CompactionError(isUrgent ? "cannot-fit" : "summary-failed", message);
  }

  #means(history: History): Means {
    return {
      hasSummarizer: this.#deps.summaries.hasSummarizer(history),
      hasNative: this.#deps.native !== undefined,
    };
  }

  #keepRecentTurns(run: PassRun): Cut | undefined {
    const { plan, pass } = run;
    const head = planHead(plan, pass, plan.policy.turnsKept);
    const cut = head && this.#cutWith(run, KEEP_WINDOW, head, {});
    // The provider's last compaction still covers the oldest items, so it is kept if there is room.
    const { native } = pass.layout;
    const hasRoom = cut && native && itemsTokens(plan.history, native.items) <= pass.budget.native;
    // It does not hold what system items have changed in the tools since.
    return hasRoom
      ? { ...cut, layout: { ...cut.layout, native: { ...native, holdsTools: undefined } } }
      : cut;
  }

  /** Resolves to `undefined` if the strategy declines, and throws if it fails or is late. */
  async #ask(
    run: PassRun,
    strategy: Strategy,
    head: PreferredHead,
    used: ReturnType<StrategyRules["uses"]>,
  ): Promise<Replacement | undefined> {
    const { plan, pass, log } = run;
    const left = used ? run.deadline - performance.now() : Infinity;
    if (left <= 0) throw new LateError();
    const work = async (signal: AbortSignal): Promise<Replacement | undefined> =>
      abortable(strategy.compact(this.#input({ ...run, signal }, head)), signal);
    return withDeadline(run.signal, left, work, async (running, stop) => {
      // Only the summarizer's work can be kept for later.
      if (used !== "summarizer") stop();
      const summary = running.then((late) =>
        checkSummary(late?.summary, head, pass.budget, plan.history.reader.redact),
      );
      this.#deps.summaries.keepLate(plan.history, head.layout.cut, summary, log);
      throw new LateError();
    });
  }

  /** Cuts where the late summary ends, so that its chunks serve the next compaction. The one before may be ready by now. */
  async #cutWithoutWaiting(run: PassRun, head: Head): Promise<Cut> {
    const { plan, pass, log, signal } = run;
    log.warn(
      "summary-late",
      "The summary was not ready by the deadline, so the request goes on with the digest.",
    );
    const late = await this.#deps.summaries.findLate(plan.history, pass.layout.cut, signal, log.warn);
    const layout = { ...head.layout, summary: late ?? head.layout.summary };
    const cut = this.#cutWith(run, KEEP_WINDOW, { ...head, layout }, {});
    cut.layout.summarizedCuts = [...new Set([...earlierCuts(plan, head), layout.cut])];
    return cut;
  }

  /** Throws if the replacement is of no use. */
  #cutWith(run: PassRun, strategy: Strategy, head: Head, replacement: Replacement): Cut {
    const { plan, pass, log } = run;
    if (typeof replacement !== "object") throw summaryFailed("the strategy did not return an object");

    const { inBackground } = this.#deps.settings.summary;
    const { isUnstable } = plan;
    // In a history that keeps changing, nothing may be left that has a summary.
    const hasSummary = replacement.summary !== undefined && !(isUnstable && replacement.summary === "");
    const summary = hasSummary
      ? checkSummary(replacement.summary, head, pass.budget, plan.history.reader.redact)
      : undefined;
    const native =
      replacement.native && checkNative(replacement.native, this.#deps.native?.origin, head, pass.budget);
    const layout: Layout = { ...head.layout, instructions: plan.instructions };
    // In the background, the last chunk gets no summary of its own, so later chunks need not end at this cut.
    const isChunkEnd = replacement.summary !== undefined && (isUnstable || !inBackground);
    layout.summarizedCuts = [...new Set([...earlierCuts(plan, head), ...(isChunkEnd ? [layout.cut] : [])])];
    log.nativeSummary = replacement.native?.summary;

    // A record between the native item and the tail would invalidate the model's reasoning, which is worth more.
    const keepsReasoning =
      Boolean(replacement.native?.keepsReasoning) && !summary && canKeepReasoning(plan, layout);
    const replaced = keepsReasoning
      ? { ...layout, native, record: undefined, summary: undefined, notes: undefined }
      : withRecord({ ...head, layout }, pass.budget, { summary, native });
    log.strategy = strategy.name;
    return { layout: replaced, keepsReasoning };
  }

  #input(run: PassRun, head: PreferredHead): StrategyInput<unknown> {
    const { history, trigger, instructions, rejection } = run.plan;
    const { native, summaries, settings } = this.#deps;
    const { chunkTokens, redact, stallMs } = settings.summary;
    const { cut } = head.layout;
    const mayUseNative = native && rejection !== "native" && native.accepts?.(history.request) !== false;
    let rounds: HeadRound<unknown>[] | undefined;
    return {
      // The rounds and their text are made on demand, because most strategies read only some of them or none.
      get rounds() {
        rounds ??= headRounds(history, cut).map((round) => ({
          index: round.start,
          items: itemsOf(history.entries.slice(round.start, round.end)),
          get text() {
            return renderPassages(passagesOf(history, round, { chunkTokens, redact }), redact);
          },
        }));
        return rounds;
      },
      budget: run.pass.budget.summary,
      trigger,
      instructions,
      signal: run.signal,
      context: history.context,
      summarize: summaries.hasSummarizer(history)
        ? (chosen) => this.#summarize(run, head, chosen)
        : undefined,
      compactNatively: mayUseNative
        ? () => compactNatively(native, { ...run, cut, stallMs, cache: this.#deps.cache })
        : undefined,
    };
  }

  /** How a summary of this history would be written at best. */
  summaryKind(history: History): "warm" | "chunked" | undefined {
    const means = this.uses(history);
    if (!means) return undefined;
    return means === "summarizer" && this.#deps.summaries.canReadView(history) ? "warm" : "chunked";
  }

  /** Resolves to `undefined` if chunks are cheaper, or if the model has not written a good summary. */
  async #summarizeWarm(
    { before, plan, pass, log, signal }: PassRun,
    head: Head,
  ): Promise<string | undefined> {
    const { summaries, cache, classify } = this.#deps;
    const { history, instructions } = plan;
    const isAsSent =
      plan.policy.viewWasSent && !plan.rejection && !plan.isUnstable && pass.layout.cut === before.layout.cut;
    if (!isAsSent || !summaries.canReadView(history)) return undefined;
    const { warm, chunked } = summaryCosts(before, cache.stateOf(before));
    if (warm >= chunked) return undefined;
    const task = { before, cut: head.layout.cut, budget: pass.budget.summary, instructions };
    try {
      const summary = await summarizeView(await summaries.session(plan, log, signal), cache, task, signal);
      return summary && checkSummary(summary, head, pass.budget);
    } catch (error) {
      signal.throwIfAborted();
      const { message } = asSummaryFailure(error, classify);
      log.warn(
        "summary-adapted",
        `The summary on the cached view failed, so chunks were summarized. ${message}`,
      );
      return undefined;
    }
  }

  async #summarize(run: PassRun, head: PreferredHead, chosen: readonly { index: number }[]): Promise<string> {
    const { plan, pass, log, signal } = run;
    const { history, instructions } = plan;
    const rounds = chosen.map(({ index }) => at(history.roundOf, index));
    const isWholeHead = rounds.length === headRounds(history, head.layout.cut).length;
    const warm = isWholeHead && !head.started && (await this.#summarizeWarm(run, head));
    if (warm) return warm;
    const tree = await this.#deps.summaries.open(plan, log, signal);
    if (plan.isUnstable) return summarizeUnstable(tree, run, head, rounds);
    // A warm summary leaves no chunks behind. Building on it spares reading the whole history after all.
    const { summary: earlier, summarizedCuts } = pass.layout;
    const mayBuildOn = earlier && isWholeHead && !head.started && this.#deps.summaries.canReadView(history);
    const from = (mayBuildOn && summarizedCuts.at(-1)) || 0;
    const chunks = tree.chunks(
      history,
      rounds.filter(({ start }) => start >= from),
      earlierCuts(plan, head),
    );
    if (earlier && from > 0) chunks.unshift({ passages: [summaryPassage(earlier)] });
    const task = { chunks, instructions };
    if (run.weighsCost) await tree.checkCost(task.chunks, pass.budget.summary, signal);
    const { started } = head;
    if (started) {
      const { budget, activity } = started;
      const summary = await tree.summarize({ ...task, budget, activity: () => activity }, signal);
      if (estimateTokens(summary) <= pass.budget.summary) return summary;
    }
    const activity = (): string[] =>
      listActivity(head, tree.activityTokens, this.#deps.settings.summary.redact);
    return tree.summarize({ ...task, budget: pass.budget.summary, activity }, signal);
  }
}

function checkSummary(raw: unknown, head: Head, budget: Budget, redact: Redact = (text) => text): string {
  const text = typeof raw === "string" ? redact(cleanSummary(raw)) : "";
  const fault = findFault({ text }, budget.summary);
  if (fault) throw summaryFailed(fault);
  if (estimateTokens(text) >= head.replacedTokens)
    throw summaryFailed("the summary was no smaller than what it replaces");
  return text;
}
