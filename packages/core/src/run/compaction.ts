import type { Checkpoint } from "../checkpoint/checkpoint.ts";
import { commit } from "../checkpoint/commit.ts";
import { isUsable } from "../checkpoint/find.ts";
import { CompactionError } from "../errors.ts";
import type { View } from "../measure/meter.ts";
import { cutPoints } from "../plan/cut.ts";
import { MINIMUM_GAIN } from "../plan/give-up.ts";
import { outlineOf } from "../plan/outline.ts";
import { looseSize } from "../plan/sizes.ts";
import { sentItems } from "../project/layout.ts";
import { project } from "../project/project.ts";
import { renderNotes } from "../record/record.ts";
import type { Compaction } from "../report.ts";
import { headSummarize } from "../strategies/head-summarize.ts";
import { keepWindow } from "../strategies/keep-window.ts";
import { providerNative } from "../strategies/provider-native.ts";
import { hasSummarizer } from "../summarize/summarizer.ts";
import { abortable } from "../support/abort.ts";
import { sum } from "../support/values.ts";
import { Account, reportOf } from "./account.ts";
import type { Job, Outcome, Standing } from "./job.ts";
import { type Candidate, planPass, runPasses } from "./passes.ts";

export type Cause = Pick<Job<unknown, unknown>, "trigger" | "refusal" | "instructions">;

/** One compaction, from its start event to its end event: plan, run, commit. */
export async function runCompaction<Request, Item>(
  standing: Standing<Request, Item>,
  cause: Cause,
  signal: AbortSignal,
): Promise<Outcome> {
  const { kernel, history, capacity, view } = standing;
  const account = new Account(kernel.nextEventId(), kernel.emit);
  const job: Job<Request, Item> = {
    ...standing,
    ...cause,
    account,
    signal,
    instructions: cause.instructions ?? standing.layout.instructions,
    outline: outlineOf(history),
    notes: renderNotes(await abortable(kernel.settings.notes(history.request), signal)),
    thrashing: cause.trigger !== "manual" && usesModel(standing) && kernel.guards.isThrashing(standing),
  };
  if (job.thrashing)
    account.warn("thrashing", "Compactions are coming too often, so no model is called for this one.");
  if (!isWorthStarting(job)) return { warnings: account.list };

  kernel.emit({ type: "start", id: account.id, trigger: job.trigger, tokens: view.tokens });
  try {
    const result = await settle(job, await runPasses(job));
    const outcome = {
      checkpoint: result?.checkpoint,
      compaction: summarizeJob(job, result),
      warnings: account.list,
    };
    kernel.emit({ type: "end", id: account.id, report: reportOf(result?.view ?? view, capacity, outcome) });
    return outcome;
  } catch (error) {
    const report = reportOf(view, capacity, {
      compaction: summarizeJob(job, undefined),
      warnings: account.list,
    });
    kernel.emit({ type: "end", id: account.id, report, error: describeError(error, signal) });
    throw error;
  }
}

function usesModel<Request, Item>(standing: Standing<Request, Item>): boolean {
  const { settings, provider } = standing.kernel;
  if (settings.strategy === keepWindow) return false;
  if (settings.strategy === headSummarize) return hasSummarizer(standing);
  return settings.strategy !== providerNative || provider.native !== undefined || hasSummarizer(standing);
}

/** Whether the view could go out as it is, so that a compaction is a matter of choice. */
function isOptional<Request, Item>({ trigger, refusal, view, capacity }: Job<Request, Item>): boolean {
  return (trigger === "pressure" || trigger === "repair") && !refusal && view.tokens <= capacity.ceiling;
}

function isWorthStarting<Request, Item>(job: Job<Request, Item>): boolean {
  if (!isOptional(job)) return true;
  if (job.thrashing || job.kernel.guards.isBackedOff(job)) return false;
  if (job.trigger === "repair") return true;

  // Above the threshold for good, through long instructions say, a view is left to grow until there is something to free.
  const { layout, size, budget } = planPass(job, job);
  if (size > budget.line) return true;
  const { outline } = job;
  const loose = sum(sentItems(layout, outline.entries.length), (item) => looseSize(outline, layout, item));
  const tail = cutPoints(outline, layout, budget.tail).at(-1)?.tail ?? loose;
  return loose - tail >= MINIMUM_GAIN * size && size > budget.goal;
}

interface Committed<Item> {
  checkpoint: Checkpoint;
  view: View<Item>;
}

/** Commits the candidate if it is worth a cold cache, and tells the guards how it went. */
async function settle<Request, Item>(
  job: Job<Request, Item>,
  candidate: Candidate<Item>,
): Promise<Committed<Item> | undefined> {
  const { guards } = job.kernel;
  const gain = 1 - candidate.view.estimate / Math.max(job.view.estimate, 1);
  const committed = isWorthCommitting(job, candidate, gain) ? await store(job, candidate) : undefined;
  if (!committed && isOptional(job)) guards.backOff(job);
  const wasForSize = job.trigger === "pressure" || job.trigger === "overflow";
  if (wasForSize && candidate.layout !== job.layout)
    guards.noteCompaction(job, (committed?.checkpoint ?? job.latest)?.id, gain);
  return committed;
}

function isWorthCommitting<Request, Item>(
  job: Job<Request, Item>,
  { layout, view }: Candidate<Item>,
  gain: number,
): boolean {
  const before = job.view.entries;
  const changesView =
    view.entries.length !== before.length ||
    view.entries.some((entry, index) => entry.hash !== before[index]?.hash);
  // A checkpoint that cannot be used has to be superseded, even by the history as it is.
  if (job.trigger === "repair" && job.refusal !== "reasoning")
    return changesView || job.account.fallbacks.length === 0 || !isOptional(job);
  if (job.trigger === "manual")
    return (changesView && gain > 0) || layout.instructions !== job.layout.instructions;
  return changesView && (!isOptional(job) || gain >= MINIMUM_GAIN);
}

async function store<Request, Item>(
  job: Job<Request, Item>,
  candidate: Candidate<Item>,
): Promise<Committed<Item>> {
  const { kernel, history, capacity, signal, account } = job;
  let { view } = candidate;
  const accepts = async (winner: Checkpoint): Promise<boolean> => {
    if (winner.id === job.latest?.id || !isUsable(winner, history, kernel.provider.native?.origin))
      return false;
    if (job.trigger === "manual" && winner.layout.instructions !== candidate.layout.instructions)
      return false;
    const options = { checkpoint: winner.id, ceiling: capacity.ceiling, signal, warn: account.warn };
    const theirs = await kernel.meter.measure(
      history,
      project(kernel.reader, history.entries, winner.layout),
      options,
    );
    if (theirs.tokens > capacity.ceiling) return false;
    view = theirs;
    return true;
  };
  const change = {
    history,
    accepts,
    layout: candidate.layout,
    revision: (job.latest?.revision ?? 0) + 1,
    newestRound: job.outline.rounds.at(-1)?.start ?? 0,
  };
  signal.throwIfAborted();
  const checkpoint = await commit(kernel.store, change, account.warn, signal);
  return { checkpoint, view: { ...view, checkpoint: checkpoint.id } };
}

function summarizeJob<Request, Item>(
  job: Job<Request, Item>,
  committed: Committed<Item> | undefined,
): Compaction {
  const { account } = job;
  const layout = committed?.checkpoint.layout ?? job.layout;
  return {
    trigger: job.trigger,
    steps: committed ? [...account.steps] : [],
    strategy: committed && account.strategy,
    fallbacks: [...account.fallbacks],
    tokensBefore: job.view.tokens,
    tokensAfter: (committed?.view ?? job.view).tokens,
    removedItems: layout.cut - layout.kept.length,
    shortenedParts: sum(
      Object.values(layout.edits),
      (edits) => Object.values(edits).filter((text) => text !== null).length,
    ),
    summary: committed && (layout.summary ?? account.nativeSummary),
    summarizer: { ...account.summarizer },
  };
}

function describeError(error: unknown, signal: AbortSignal): { code: string; message: string } {
  if (signal.aborted) return { code: "aborted", message: "The compaction was aborted." };
  if (error instanceof CompactionError) return { code: error.code, message: error.message };
  return { code: "unexpected", message: "The compaction ended with an unexpected error." };
}
