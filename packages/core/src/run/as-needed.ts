import { findCheckpoint } from "../checkpoint/find.ts";
import { underLease } from "../checkpoint/lease.ts";
import type { Trigger } from "../contracts/strategy.ts";
import { mediaLoad } from "../measure/size.ts";
import { exceeds } from "../plan/shed-media.ts";
import { chooseTrigger, type Refusal, type Situation } from "../plan/trigger.ts";
import { keepingAlive } from "../support/abort.ts";
import { runCompaction, usesModel } from "./compaction.ts";
import type { Attempt, Cause, Outcome, Standing } from "./job.ts";
import { type Call, findStanding } from "./standing.ts";

export interface Demand {
  refusal?: Refusal | undefined;
  manual?: { instructions: string | undefined } | undefined;
}

export interface Compacted<Request, Item> {
  standing: Standing<Request, Item>;
  outcome: Outcome;
}

/** Runs the compaction that a request calls for, and at most one more, since size and media are dealt with apart. */
export async function compactAsNeeded<Request, Item>(
  call: Call<Request, Item>,
  standing: Standing<Request, Item>,
  demand: Demand,
): Promise<Compacted<Request, Item>> {
  const start = { standing, outcome: { warnings: [] } };
  const trigger = chooseTrigger(situationOf(standing, demand));
  if (!trigger) return start;

  const first = await compactInTurn(call, start, demand, chooseTrigger);
  const leftSizeAlone = trigger === "too-large" || demand.refusal === "reasoning";
  return compactInTurn(call, first, {}, (situation) =>
    chooseTrigger({
      ...situation,
      stale: false,
      aboveThreshold: leftSizeAlone && situation.aboveThreshold,
      tooMuchMedia: trigger !== "too-large" && situation.tooMuchMedia,
    }),
  );
}

/**
 * A history has one compaction at a time. A caller with the same purpose shares its outcome. Any other waits for
 * it, and then decides anew, since it may have been made for another model or longer instructions.
 */
async function compactInTurn<Request, Item>(
  call: Call<Request, Item>,
  before: Compacted<Request, Item>,
  demand: Demand,
  choose: (situation: Situation) => Trigger | undefined,
): Promise<Compacted<Request, Item>> {
  const { standing } = before;
  const trigger = choose(situationOf(standing, demand));
  if (!trigger) return before;

  const cause: Cause = { trigger, refusal: demand.refusal, instructions: demand.manual?.instructions };
  const purpose = JSON.stringify([
    cause,
    call.history.envelope.model,
    standing.view.estimate,
    standing.capacity,
  ]);
  const attempt = await call.kernel.compactions.share(
    `${call.history.key} ${standing.latest?.id}`,
    call.signal,
    (signal) =>
      keepingAlive(
        attemptAmongWorkers({ ...call, signal }, standing, async () => ({
          purpose,
          outcome: await runCompaction(standing, cause, signal),
        })),
      ).catch((error: unknown) => ({ purpose, error })),
  );

  if ("error" in attempt) {
    if (attempt.purpose === purpose) throw attempt.error;
    return compactInTurn(call, before, demand, choose);
  }
  const after = await advance(call, before, attempt.outcome);
  if (attempt.purpose === purpose) return after;
  // A refusal was of the view that has now been replaced.
  return compactInTurn(call, after, attempt.outcome.checkpoint ? { manual: demand.manual } : demand, choose);
}

/** The same among processes: a checkpoint that another worker commits meanwhile stands in for the attempt. */
function attemptAmongWorkers<Request, Item>(
  { kernel, history, signal, warn }: Call<Request, Item>,
  standing: Standing<Request, Item>,
  ours: () => Promise<Attempt>,
): Promise<Attempt> {
  if (!usesModel(standing)) return ours();
  const theirs = async (): Promise<Attempt | undefined> => {
    const checkpoint = await findCheckpoint(kernel.store, history, { signal, warn }, [history.key]);
    const isNewer = checkpoint && checkpoint.revision > (standing.latest?.revision ?? 0);
    return isNewer ? { purpose: "another worker's", outcome: { checkpoint, warnings: [] } } : undefined;
  };
  const patienceMs = kernel.settings.summary.stallMs;
  return underLease(kernel.store, { key: history.key, patienceMs, theirs, ours }, { signal, warn });
}

async function advance<Request, Item>(
  call: Call<Request, Item>,
  before: Compacted<Request, Item>,
  outcome: Outcome,
): Promise<Compacted<Request, Item>> {
  const warnings = [...before.outcome.warnings, ...outcome.warnings];
  if (outcome.checkpoint)
    return { standing: await findStanding(call, outcome.checkpoint), outcome: { ...outcome, warnings } };
  return {
    standing: before.standing,
    outcome: { ...(before.outcome.checkpoint ? before.outcome : outcome), warnings },
  };
}

function situationOf<Request, Item>(
  { kernel, history, latest, view, capacity }: Standing<Request, Item>,
  { refusal, manual }: Demand,
): Situation {
  return {
    refusal,
    manual: manual !== undefined,
    automatic: kernel.settings.threshold !== false,
    stale: latest?.id !== view.checkpoint,
    aboveThreshold: view.tokens > capacity.threshold,
    tooMuchMedia: exceeds(mediaLoad(view.entries), history.envelope.mediaLimit),
  };
}
