import type { Checkpoint } from "../checkpoint/checkpoint.ts";
import { commit } from "../checkpoint/commit.ts";
import { isUsable } from "../checkpoint/find.ts";
import type { View } from "../measure/meter.ts";
import type { Job } from "./job.ts";
import { type Candidate, measureLayout } from "./passes.ts";
import { gainOf, isOptional, isWorthCommitting } from "./worth.ts";

export interface Committed<Item> {
  checkpoint: Checkpoint;
  view: View<Item>;
}

/** Commits the candidate if it is worth it, and tells the guards how the compaction went. */
export async function settle<Request, Item>(
  job: Job<Request, Item>,
  candidate: Candidate<Item>,
): Promise<Committed<Item> | undefined> {
  const { guards } = job.kernel;
  const committed = isWorthCommitting(job, candidate) ? await store(job, candidate) : undefined;
  if (!committed && isOptional(job)) guards.backOff(job);
  if ((job.trigger === "pressure" || job.trigger === "overflow") && candidate.layout !== job.layout) {
    guards.noteCompaction(job, (committed?.checkpoint ?? job.latest)?.id, gainOf(job, candidate));
  }
  return committed;
}

async function store<Request, Item>(
  job: Job<Request, Item>,
  candidate: Candidate<Item>,
): Promise<Committed<Item>> {
  const { kernel, history, outline, signal } = job;
  let { view } = candidate;
  const accepts = async (winner: Checkpoint): Promise<boolean> => {
    if (winner.id === job.latest?.id || !isUsable(winner, history, kernel.provider.native?.origin))
      return false;
    if (job.trigger === "manual" && winner.layout.instructions !== candidate.layout.instructions)
      return false;
    const theirs = await measureLayout(job, winner.layout, winner.id);
    if (theirs.tokens > job.capacity.ceiling) return false;
    view = theirs;
    return true;
  };

  const lastModelRound = outline.rounds.findLast(({ role }) => role === "assistant");
  // A strip point beyond the stem could fall inside another response, and part its items from their reasoning.
  const shortest = history.envelope.groupsReasoning ? candidate.layout.stripBefore : 0;
  const stems = [outline.rounds.at(-1)?.start ?? 0, lastModelRound?.end ?? 0].filter(
    (length) => length >= shortest && length < history.entries.length,
  );
  const change = {
    history,
    accepts,
    stems,
    layout: candidate.layout,
    revision: (job.latest?.revision ?? 0) + 1,
  };
  signal.throwIfAborted();
  const checkpoint = await commit(kernel.store, change, { signal, warn: job.account.warn });
  return { checkpoint, view: { ...view, checkpoint: checkpoint.id } };
}
