import type { Trigger } from "../contracts/strategy.ts";
import { isCompactionError } from "../errors.ts";
import { mediaLoad } from "../measure/size.ts";
import { exceeds } from "../plan/shed-media.ts";
import { chooseTrigger, type Refusal } from "../plan/trigger.ts";
import type { Warnings } from "./account.ts";
import { type Cause, runCompaction } from "./compaction.ts";
import type { Outcome, Standing } from "./job.ts";
import { type Call, findStanding } from "./standing.ts";

export interface Demand {
  refusal: Refusal | undefined;
  manual: { instructions: string | undefined } | undefined;
}

/** A caller waits for at most this many compactions of others. Theirs may not do for its model or instructions. */
const MAX_SHARED = 2;

/** Runs or joins the compactions that a request calls for. Each trigger is answered at most once. */
export async function compactAsNeeded<Request, Item>(
  call: Call<Request, Item>,
  start: Standing<Request, Item>,
  demand: Demand,
  warnings: Warnings,
): Promise<{ standing: Standing<Request, Item>; outcome: Outcome }> {
  let standing = start;
  let reported: Outcome = { warnings: [] };
  let { refusal, manual } = demand;
  let shared = 0;
  const answered = new Set<Trigger>();

  for (;;) {
    const trigger = triggerFor(standing, { refusal, manual }, answered);
    if (!trigger) return { standing, outcome: reported };

    const cause = { trigger, refusal, instructions: manual?.instructions };
    const { outcome, isOwn } = await runOrJoin(call, standing, cause, shared < MAX_SHARED);
    for (const warning of outcome.warnings) warnings.adopt(warning);
    if (outcome.checkpoint || !reported.checkpoint) reported = outcome;
    if (outcome.checkpoint) standing = await findStanding(call, outcome.checkpoint);

    const servesUs =
      outcome.compaction?.trigger === trigger && standing.view.tokens <= standing.capacity.ceiling;
    if (isOwn || (servesUs && trigger !== "manual")) {
      answered.add(trigger);
      manual = undefined;
    }
    if (isOwn || outcome.checkpoint) refusal = undefined;
    if (!isOwn) shared++;
  }
}

function triggerFor<Request, Item>(
  { kernel, history, latest, view, capacity }: Standing<Request, Item>,
  { refusal, manual }: Demand,
  answered: ReadonlySet<Trigger>,
): Trigger | undefined {
  const wasShrunk = [...answered].some((trigger) => trigger !== "too-large" && trigger !== "repair");
  const limit =
    wasShrunk || (answered.has("repair") && view.tokens <= capacity.ceiling) ? Infinity : capacity.threshold;
  return chooseTrigger({
    refusal,
    manual: manual !== undefined,
    automatic: kernel.settings.threshold !== false,
    stale: latest?.id !== view.checkpoint && answered.size === 0,
    aboveThreshold: view.tokens > limit,
    tooMuchMedia: !answered.has("too-large") && exceeds(mediaLoad(view.entries), history.envelope.mediaLimit),
  });
}

async function runOrJoin<Request, Item>(
  { kernel, history, signal }: Call<Request, Item>,
  standing: Standing<Request, Item>,
  cause: Cause,
  mayJoin: boolean,
): Promise<{ outcome: Outcome; isOwn: boolean }> {
  let own = false;
  const key = mayJoin ? `${history.key} ${standing.latest?.id}` : `alone ${kernel.nextEventId()}`;
  try {
    const outcome = await kernel.compactions.share(key, signal, (shared) => {
      own = true;
      return runCompaction(standing, cause, shared);
    });
    return { outcome, isOwn: own };
  } catch (error) {
    // Another caller's compaction may not fit for reasons of its own, such as a longer system prompt.
    if (own || !isCompactionError(error, "cannot-fit")) throw error;
    return { outcome: { warnings: [] }, isOwn: false };
  }
}
