import { isUsable } from "../checkpoint/checkpoint.ts";
import { commit } from "../checkpoint/commit.ts";
import { type HostNotes, requesterOf } from "../checkpoint/notes.ts";
import { spansOf } from "../history/authors.ts";
import { recallTokens } from "../measure/capacity.ts";
import { excessOf } from "../measure/caps.ts";
import type { Meter, View } from "../measure/meter.ts";
import { limitsUnderTest, type Outcome, ratioIn, reportOf, type ViewState } from "../measure/views.ts";
import { workingSetOf } from "../plan/payback.ts";
import {
  type Candidate,
  createPlan,
  minFixedTokens,
  type Plan,
  planPass,
  starvesRecord,
  totalOf,
} from "../plan/plan.ts";
import type { CompactionRequest } from "../plan/policy.ts";
import { canSkip, gainOf, hasEnoughToFree, isWorthCommitting } from "../plan/worth.ts";
import { CompactionError } from "../types/errors.ts";
import type { AnyProvider, Checkpoint, Compaction, Emit, Layout, Settings, Store } from "../types/index.ts";
import { CompactionLog } from "../util/log.ts";
import { formatNumber } from "../util/text.ts";
import { project } from "../view/project.ts";
import type { Lookalikes } from "./lookalikes.ts";
import type { HeadReplacer, PreferHead, Run } from "./replace-head.ts";
import { runSteps } from "./steps.ts";
import type { ThrashDetector } from "./thrash.ts";
import { explainLoss } from "./unstable.ts";

/** If a request's fixed parts take more than this share of the ceiling, it is planned against the hard ceiling. */
const MAX_FIXED_SHARE = 0.9;

export interface CompactionDependencies {
  settings: Pick<Settings, "tail" | "digest" | "prune" | "summary" | "autoRecall" | "cache">;
  store: Store;
  native: AnyProvider["native"];
  meter: Meter;
  notes: HostNotes;
  lookalikes: Lookalikes;
  replacer: HeadReplacer;
  thrash: ThrashDetector;
  emit: Emit;
  preferHead: PreferHead | undefined;
}

export interface CompactionCall extends CompactionRequest {
  /** What the store's archive wants the model to know. */
  archiveNote: string | undefined;
  deadline: Run["deadline"];
  signal: AbortSignal;
}

interface Committed {
  checkpoint: Checkpoint;
  view: View;
}

/** Runs one compaction: plans it, makes passes until the view fits, and commits the result. */
export class CompactionRunner {
  readonly #deps: CompactionDependencies;

  constructor(deps: CompactionDependencies) {
    this.#deps = deps;
  }

  async run(
    before: ViewState,
    { archiveNote, deadline, signal, ...request }: CompactionCall,
  ): Promise<Outcome> {
    const { settings, thrash, replacer, emit } = this.#deps;
    const notes = await this.#deps.notes.read(before.history, archiveNote, signal);
    const loss = before.loss ?? this.#deps.lookalikes.findLoss(before.history, before.latest);
    // Whatever starts it, a compaction is planned so that the view has room to grow within the working set.
    const capacity = {
      ...before.capacity,
      threshold: Math.min(before.capacity.threshold, workingSetOf(before, settings)),
    };
    const plan = createPlan({ ...before, capacity, loss }, request, notes, settings);
    if (minFixedTokens(plan, before.view) > MAX_FIXED_SHARE * plan.capacity.ceiling)
      plan.capacity = plan.hardCapacity;

    const log = new CompactionLog(emit, before.history);
    const isGuarded = plan.policy.thrashing !== "exempt" && replacer.uses(before.history) !== undefined;
    const isThrashing = isGuarded && thrash.isThrashing(before);
    if (isThrashing)
      log.warn("thrashing", "Compactions are coming too often, so no model is called for this one.");
    if (
      canSkip(plan, before.view) &&
      ((isGuarded && thrash.postpone(before)) || !this.#isWorthStarting(plan, before))
    )
      return { warnings: log.list };

    log.start(plan.trigger, before.view.tokens);
    const run = { before, plan, isThrashing, deadline, log, signal };
    const outcomeOf = (committed?: Committed): Outcome => ({
      checkpoint: committed?.checkpoint,
      compaction: describeCompaction(run, committed),
      warnings: log.list,
    });
    try {
      const committed = await this.#commitIfUseful(run, await this.#runPasses(run));
      const outcome = outcomeOf(committed);
      log.end({ report: reportOf(committed?.view ?? before.view, before.capacity, outcome) });
      return outcome;
    } catch (error) {
      const report = reportOf(before.view, before.capacity, outcomeOf());
      log.end({ report, error: describeError(error, signal) });
      throw error;
    }
  }

  #isWorthStarting(plan: Plan, before: ViewState): boolean {
    if (this.#deps.thrash.isBackedOff(before)) return false;
    const { policy, capacity, history } = plan;
    if (!policy.isRoutine) return true;
    return before.view.tokens > capacity.threshold && hasEnoughToFree(history, planPass(plan, before));
  }

  /** Runs the steps, and runs them again if measuring shows that the result is larger than planned. */
  async #runPasses(run: Run): Promise<Candidate> {
    const { replacer, preferHead } = this.#deps;
    const { before, plan, log } = run;
    const { policy, capacity, fixed } = plan;
    const maxTokens = policy.action === "shrink" ? plan.hardCapacity.ceiling : Infinity;
    // This is checked first, so that no model is paid for a request that cannot be sent.
    if (before.view.tokens > maxTokens && minFixedTokens(plan, before.view) > maxTokens)
      throw cannotFit(plan, fixed);

    let best = await this.#withoutRecalled(run);
    for (let left = policy.maxPasses[before.view.tokens > capacity.ceiling ? 1 : 0]; left > 0; left--) {
      const pass = planPass(plan, best);
      const replaceHead = replacer.replace.bind(replacer, { ...run, pass }, preferHead);
      const layout = await runSteps(plan, pass, log.steps, replaceHead);
      if (layout === best.layout) break;
      const view = await this.#measure(run, layout, "uncommitted");
      const wasUnderestimated =
        view.tokens / view.estimate > ratioIn(best.view, plan.ratio) || view.tokens > capacity.ceiling;
      best = { layout, view };
      if (excessOf(view.load, plan.caps)) continue;
      if (!wasUnderestimated || view.tokens <= Math.min(capacity.threshold, capacity.ceiling)) break;
    }

    if (best.view.tokens <= maxTokens) return best;
    const rest = best.view.estimate - totalOf(fixed);
    throw cannotFit(plan, { ...fixed, "the newest round and others that must stay": rest });
  }

  /** Recalled passages last until the next compaction. Reasoning that was signed over them goes with them. */
  async #withoutRecalled(run: Run): Promise<Candidate> {
    const { before, plan } = run;
    if (!before.hasRecalled) return before;
    const { envelope, unreadFrom } = plan.history;
    const layout = envelope.bindsReasoning ? { ...before.layout, stripBefore: unreadFrom } : before.layout;
    return { layout, view: await this.#measure(run, layout, "uncommitted") };
  }

  #measure({ plan, log, signal }: Run, layout: Layout, checkpoint: string): Promise<View> {
    const options = { checkpoint, ceiling: plan.capacity.ceiling, signal, warn: log.warn };
    return this.#deps.meter.measure(plan.history, project(plan.history, layout), options);
  }

  async #commitIfUseful(run: Run, after: Candidate): Promise<Committed | undefined> {
    const { thrash } = this.#deps;
    const { before, plan, log } = run;
    const isUseful = isWorthCommitting(plan, before, after, log.fallbacks.length > 0);
    const committed = isUseful ? await this.#commit(run, after) : undefined;
    if (!committed && canSkip(plan, before.view)) thrash.backOff(before);
    if (plan.policy.thrashing === "counted" && after.layout !== before.layout)
      thrash.record(before, (committed?.checkpoint ?? before.latest)?.id, gainOf(before.view, after.view));
    return committed;
  }

  async #commit(run: Run, candidate: Candidate): Promise<Committed> {
    const { plan, log, signal } = run;
    const { latest } = run.before;
    const { history, policy } = plan;
    const recall = this.#deps.settings.autoRecall ? planRecall(plan, candidate.view) : undefined;
    const layout = { ...withOrigin(run, candidate.layout), recall };
    let viewInForce = candidate.view;
    const accepts = async (winner: Checkpoint): Promise<boolean> => {
      if (winner.id === latest?.id || !isUsable(winner, history, this.#deps.native?.origin)) return false;
      if (policy.commit === "if-smaller" && winner.layout.instructions !== layout.instructions) return false;
      const measured = await this.#measure(run, winner.layout, winner.id);
      if (measured.tokens > plan.capacity.ceiling) return false;
      viewInForce = measured;
      return true;
    };
    signal.throwIfAborted();
    const change = {
      history,
      layout,
      accepts,
      revision: Math.max(latest?.revision ?? 0, plan.loss?.revision ?? 0) + 1,
    };
    const checkpoint = await commit(this.#deps.store, change, { signal, warn: log.warn });
    if (checkpoint.layout.notes) this.#deps.notes.remember(history, checkpoint, plan.notes);
    this.#deps.lookalikes.remember(history, checkpoint, latest);
    warnOfCommit(run, checkpoint.layout);
    return { checkpoint, view: { ...viewInForce, checkpoint: checkpoint.id } };
  }
}

/** Adds to a layout what later requests need to know about how it came about. */
function withOrigin({ before, plan }: Run, layout: Layout): Layout {
  const { history, policy, instability } = plan;
  // If the restored history is too large, the compaction that follows is part of the same test.
  const stillTested = policy.isRoutine ? limitsUnderTest(before) : undefined;
  let { lowered } = layout;
  if (policy.action === "shrink") lowered = before.lowered;
  if (policy.action === "remove-media" || policy.action === "prune") lowered = before.lowered ?? lowered;
  return {
    ...layout,
    // A view that the caller asked to compact must not grow back.
    lowered: policy.commit === "if-smaller" ? undefined : lowered,
    grewFrom: policy.action === "restore" ? before.layout.lowered?.limits : stillTested,
    instability: instability || undefined,
    notesFor: layout.notes && history.namespace !== undefined ? requesterOf(history) : undefined,
  };
}

/** The messages that the model has yet to read get passages too, unless those could make the view too large. */
function planRecall({ history, capacity, caps, ratio }: Plan, view: View): Layout["recall"] {
  const inflation = ratioIn(view, ratio);
  const tokens = recallTokens(capacity, inflation);
  const hasRoom = view.tokens + 2 * inflation * tokens <= capacity.ceiling && view.load.items < caps.items;
  return { from: hasRoom ? history.unreadFrom : history.entries.length, tokens };
}

function warnOfCommit({ before, plan, log }: Run, { droppedSystem, cut, edits }: Layout): void {
  const { loss, becomesUnstable, history } = plan;
  if (cut > before.layout.cut && starvesRecord(plan))
    log.warn(
      "record-starved",
      'The current request takes most of the window, so little of the earlier conversation is kept. Set "shortenRequest" to let it be shortened.',
    );
  const isShortened = (item: number): boolean => Object.values(edits[item] ?? {}).some(Boolean);
  const lost = history.task.tooLarge.filter((item) => item < cut || isShortened(item));
  const { lastUserItem } = history;
  if (
    spansOf(history, lastUserItem).some(
      ({ author, index }) => author === "user" && edits[lastUserItem]?.[index],
    )
  )
    lost.push(lastUserItem);
  if (lost.length > 0)
    log.warn(
      "request-shortened",
      `The user's request or the project's rules are too large to keep whole (item ${lost.join(", ")}).`,
    );
  if (loss && becomesUnstable) log.warn("unstable-history", explainLoss(loss));
  if (droppedSystem && !before.layout.droppedSystem)
    log.warn(
      "system-dropped",
      "System items have piled up, so the oldest of those after the opening ones are left out.",
    );
}

function cannotFit({ capacity, ratio }: Plan, parts: Record<string, number>): CompactionError {
  const listed = Object.entries(parts)
    .filter(([, tokens]) => tokens > 0)
    .sort(([, one], [, other]) => other - one)
    .map(([name, tokens]) => `${name} (about ${formatNumber(tokens * ratio)})`);
  const problem = `No view fits the ceiling of ${formatNumber(capacity.ceiling)} tokens.`;
  return new CompactionError("cannot-fit", `${problem} What cannot shrink: ${listed.join(", ")}.`);
}

function describeCompaction({ before, plan, log }: Run, committed: Committed | undefined): Compaction {
  const layout = committed?.checkpoint.layout ?? before.layout;
  const edits = Object.values(layout.edits).flatMap((parts) => Object.values(parts));
  return {
    trigger: plan.trigger,
    steps: committed ? [...log.steps] : [],
    strategy: committed && log.strategy,
    fallbacks: [...log.fallbacks],
    tokensBefore: before.view.tokens,
    tokensAfter: (committed ?? before).view.tokens,
    removedItems: layout.cut - layout.kept.length,
    shortenedParts: edits.filter((text) => text !== null).length,
    summary: committed && (layout.summary ?? log.nativeSummary),
    summarizer: { ...log.summarizer },
  };
}

function describeError(error: unknown, signal: AbortSignal): { code: string; message: string } {
  if (signal.aborted) return { code: "aborted", message: "The compaction was aborted." };
  if (error instanceof CompactionError) return { code: error.code, message: error.message };
  return { code: "unexpected", message: "The compaction ended with an unexpected error." };
}
