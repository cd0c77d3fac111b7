import { cutPoints } from "../plan/cut.ts";
import { MINIMUM_GAIN } from "../plan/give-up.ts";
import { looseSize } from "../plan/sizes.ts";
import { sentItems } from "../project/layout.ts";
import { sum } from "../support/values.ts";
import type { Job } from "./job.ts";
import { type Candidate, planPass } from "./passes.ts";

/** Whether the view could go out as it is, so that a compaction is a matter of choice. */
export function isOptional<Request, Item>({ trigger, refusal, view, capacity }: Job<Request, Item>): boolean {
  return (trigger === "pressure" || trigger === "repair") && !refusal && view.tokens <= capacity.ceiling;
}

export function isWorthStarting<Request, Item>(job: Job<Request, Item>): boolean {
  if (!isOptional(job)) return true;
  if (job.thrashing || job.kernel.guards.isBackedOff(job)) return false;
  if (job.trigger === "repair") return true;
  if (job.view.tokens <= job.capacity.threshold) return false;

  // A view that stays above the threshold, through long instructions say, grows until there is something to free.
  const { layout, size, budget } = planPass(job, job);
  if (size > budget.line) return true;
  const { outline } = job;
  const loose = sum(sentItems(layout, outline.entries.length), (item) => looseSize(outline, layout, item));
  const tail = cutPoints(outline, layout, budget).at(-1)?.tail ?? loose;
  return loose - tail >= MINIMUM_GAIN * size && size > budget.goal;
}

/** The share of the view that a candidate frees. */
export function gainOf<Request, Item>(job: Job<Request, Item>, { view }: Candidate<Item>): number {
  return 1 - view.estimate / Math.max(job.view.estimate, 1);
}

/** Every new view costs a cold prompt cache. */
export function isWorthCommitting<Request, Item>(
  job: Job<Request, Item>,
  candidate: Candidate<Item>,
): boolean {
  const [before, after] = [job.view.entries, candidate.view.entries];
  const changesView =
    after.length !== before.length || after.some((entry, index) => entry.hash !== before[index]?.hash);
  const gain = gainOf(job, candidate);
  if (job.trigger === "repair" && job.refusal !== "reasoning") {
    // An unusable checkpoint is superseded even by the history as it is, unless a summary is still to come.
    return changesView || job.account.fallbacks.length === 0 || !isOptional(job);
  }
  if (job.trigger === "manual")
    return (changesView && gain > 0) || candidate.layout.instructions !== job.layout.instructions;
  return changesView && (!isOptional(job) || gain >= MINIMUM_GAIN);
}
