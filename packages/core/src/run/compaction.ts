import { CompactionError } from "../errors.ts";
import { fixedParts } from "../plan/fixed.ts";
import { outlineOf } from "../plan/outline.ts";
import { renderNotes } from "../record/record.ts";
import type { Compaction } from "../report.ts";
import { headSummarize } from "../strategies/head-summarize.ts";
import { keepWindow } from "../strategies/keep-window.ts";
import { providerNative } from "../strategies/provider-native.ts";
import { hasSummarizer } from "../summarize/summarizer.ts";
import { abortable } from "../support/abort.ts";
import { sum } from "../support/values.ts";
import { Account, reportOf } from "./account.ts";
import type { Cause, Job, Outcome, Standing } from "./job.ts";
import { fixedTokens, runPasses } from "./passes.ts";
import { type Committed, settle } from "./settle.ts";
import { isWorthStarting } from "./worth.ts";

/** An inferred ceiling is given up for a request whose fixed parts take more than this share of it. */
const TOO_TIGHT = 0.9;

/** One compaction, from its start event to its end event: plan, run, commit. */
export async function runCompaction<Request, Item>(
  standing: Standing<Request, Item>,
  cause: Cause,
  signal: AbortSignal,
): Promise<Outcome> {
  const job = await openJob(standing, cause, signal);
  const { kernel, capacity, view } = standing;
  const { account } = job;
  if (job.thrashing)
    account.warn("thrashing", "Compactions are coming too often, so no model is called for this one.");
  if (!isWorthStarting(job)) return { warnings: account.list };

  kernel.emit({ type: "start", id: account.id, trigger: job.trigger, tokens: view.tokens });
  try {
    const committed = await settle(job, await runPasses(job));
    const outcome = {
      checkpoint: committed?.checkpoint,
      compaction: describeCompaction(job, committed),
      warnings: account.list,
    };
    account.end({ report: reportOf(committed?.view ?? view, capacity, outcome) });
    return outcome;
  } catch (error) {
    const outcome = { compaction: describeCompaction(job, undefined), warnings: account.list };
    account.end({ report: reportOf(view, capacity, outcome), error: describeError(error, signal) });
    throw error;
  }
}

async function openJob<Request, Item>(
  standing: Standing<Request, Item>,
  cause: Cause,
  signal: AbortSignal,
): Promise<Job<Request, Item>> {
  const { kernel, history, capacity, firm } = standing;
  const outline = outlineOf(history);
  const hostNotes = await abortable(kernel.settings.notes(history.request), signal);
  const notes = renderNotes({ "contextfold archive": standing.archiveNote ?? "", ...hostNotes });
  const fixed = fixedParts(outline, history.preambleTokens, notes);
  return {
    ...standing,
    ...cause,
    outline,
    notes,
    fixed,
    signal,
    capacity: fixedTokens(standing, fixed) > TOO_TIGHT * capacity.ceiling ? firm : capacity,
    account: new Account(kernel.nextEventId(), kernel.emit),
    instructions: cause.instructions ?? standing.layout.instructions,
    thrashing: cause.trigger !== "manual" && usesModel(standing) && kernel.guards.isThrashing(standing),
  };
}

export function usesModel<Request, Item>(standing: Standing<Request, Item>): boolean {
  const { settings, provider } = standing.kernel;
  if (settings.strategy === keepWindow) return false;
  if (settings.strategy === headSummarize) return hasSummarizer(standing);
  return settings.strategy !== providerNative || provider.native !== undefined || hasSummarizer(standing);
}

function describeCompaction<Request, Item>(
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
