import { fixedParts } from "../plan/fixed.ts";
import { outlineOf } from "../plan/outline.ts";
import { Account } from "../run/account.ts";
import type { Job, Standing } from "../run/job.ts";
import { headSummarize } from "../strategies/head-summarize.ts";
import { providerNative } from "../strategies/provider-native.ts";
import { asFailure } from "../summarize/ask.ts";
import { hasSummarizer } from "../summarize/summarizer.ts";
import { writeNext } from "./write-next.ts";

/** A view above this share of the threshold is taken to be on course for it. */
const ON_COURSE = 0.55;

/** Queues the summaries that the conversation's next compaction will need. */
export function writeAhead<Request, Item>(standing: Standing<Request, Item>): void {
  const { kernel, history } = standing;
  const { background, summary } = kernel.settings;
  background?.supersede(history);
  if (background && mayHaveWork(standing))
    void background.serve({
      history,
      concurrency: summary.concurrency,
      step: (signal) => step(standing, signal),
    });
}

function mayHaveWork<Request, Item>(standing: Standing<Request, Item>): boolean {
  const { kernel, view, capacity } = standing;
  const { strategy } = kernel.settings;
  const summarizes = strategy === headSummarize || (strategy === providerNative && !kernel.provider.native);
  return (
    summarizes &&
    hasSummarizer(standing) &&
    view.tokens > ON_COURSE * capacity.threshold &&
    !kernel.progress.isCaughtUp(standing) &&
    !kernel.guards.isThrashing(standing) &&
    !kernel.guards.isBackedOff(standing)
  );
}

async function step<Request, Item>(standing: Standing<Request, Item>, signal: AbortSignal): Promise<boolean> {
  const { kernel } = standing;
  const job = openJob(standing, signal);
  try {
    return await writeNext(job);
  } catch (cause) {
    if (!signal.aborted)
      job.account.warn(
        "background-failed",
        `${asFailure(job, cause).message} It was being written ahead of need.`,
      );
    return false;
  } finally {
    const spent = job.account.summarizer;
    if (spent.calls > 0) kernel.emit({ type: "background", ...spent });
  }
}

/** As for a compaction, but with the notes that the view has, and with no events but warnings. */
function openJob<Request, Item>(standing: Standing<Request, Item>, signal: AbortSignal): Job<Request, Item> {
  const { kernel, history, layout } = standing;
  const outline = outlineOf(history);
  return {
    ...standing,
    trigger: "pressure",
    refusal: undefined,
    instructions: layout.instructions,
    outline,
    notes: layout.notes,
    fixed: fixedParts(outline, history.preambleTokens, layout.notes),
    thrashing: false,
    account: new Account(0, (event) => event.type === "warning" && kernel.emit(event)),
    signal,
  };
}
