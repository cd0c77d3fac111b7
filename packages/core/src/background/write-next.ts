import { listActivity } from "../record/activity.ts";
import { type Head, headRounds, type Pass, planHead } from "../run/head.ts";
import type { Job } from "../run/job.ts";
import { planPass } from "../run/passes.ts";
import { storedSummary } from "../summarize/cache.ts";
import { planSummary, summarize } from "../summarize/summarize.ts";
import { buildForest, type Node } from "../summarize/tree.ts";

/** Shares of the room: how far a tail grows before its forecast is renewed, and how long is as good as right. */
const RENEWAL = 0.25;
const TOLERANCE = RENEWAL / 4;

/**
 * Makes the next call that a compaction would have to wait for: a sealed chunk, a merge, or the final step for the
 * cut that is expected. Resolves to whether there may be another.
 */
export async function writeNext<Request, Item>(job: Job<Request, Item>): Promise<boolean> {
  const { kernel, outline, signal } = job;
  const pass = planPass(job, job);
  const head = headToForecast(job, pass);
  const rounds = headRounds(outline, head?.layout.cut ?? outline.newest?.start ?? 0);
  const earlierCuts = job.layout.summarizedCuts;
  const { condenser, chunks, activityTokens } = await planSummary(job, rounds, earlierCuts);

  const node = await firstMissing(job, buildForest(condenser.seed, chunks.slice(0, -1)));
  if (node) return kernel.progress.attempt(node.key, () => condenser.nodes([node], signal));
  if (!head) {
    kernel.progress.markCaughtUp(job);
    return false;
  }

  const budget = pass.budget.summary;
  const activity = listActivity(head, activityTokens, kernel.settings.summary.redact);
  const forecast = kernel.forecasts.add(job, head.layout.cut, { budget, activity });
  await summarize(job, { rounds, earlierCuts, budget, activity: () => activity });
  forecast.isWritten = true;
  return true;
}

/** The cut that will be due at the threshold, unless the last forecast will do. An early one covers a sudden jump. */
function headToForecast<Request, Item>(job: Job<Request, Item>, pass: Pass): Head | undefined {
  const { kernel, layout, view, capacity } = job;
  const { budget } = pass;
  const toCome = Math.max(0, (capacity.threshold / view.tokens - 1) * view.estimate);
  const [last] = kernel.forecasts.list(job, pass);
  const willDo =
    last &&
    (last.tail < RENEWAL * budget.room || last.tail + toCome <= budget.tail + TOLERANCE * budget.room);
  if (willDo) return undefined;

  const tail = Math.max(0, budget.tail - toCome);
  const head = planHead(job, { ...pass, budget: { ...budget, tail } }, Infinity);
  return head && head.layout.cut > (last?.index ?? layout.cut) ? head : undefined;
}

/** The oldest node that has no summary, though its children do. */
async function firstMissing<Request, Item>(
  job: Job<Request, Item>,
  nodes: readonly Node[],
): Promise<Node | undefined> {
  const { progress } = job.kernel;
  for (const node of nodes) {
    if (progress.isDone(node.key)) continue;
    if ((await storedSummary(job, node.key, job.signal)) !== undefined) progress.markDone(node.key);
    else return ("children" in node && (await firstMissing(job, node.children))) || node;
  }
  return undefined;
}
