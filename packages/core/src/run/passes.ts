import { CompactionError } from "../errors.ts";
import { MAX_RATIO } from "../measure/density.ts";
import { estimateTokens } from "../measure/estimate.ts";
import type { View } from "../measure/meter.ts";
import { tokensOf } from "../measure/size.ts";
import { planBudget } from "../plan/budget.ts";
import { fixedSize } from "../plan/sizes.ts";
import { maxPasses } from "../plan/trigger.ts";
import type { Layout } from "../project/layout.ts";
import { project } from "../project/project.ts";
import { grouped } from "../support/text.ts";
import { sum } from "../support/values.ts";
import type { Pass } from "./head.ts";
import type { Job } from "./job.ts";
import { climbLadder } from "./ladder.ts";

/** A measured view that has not been committed. */
export interface Candidate<Item> {
  layout: Layout;
  view: View<Item>;
}

/** Climbs the ladder, and again while the result lands too high, which an exact count can reveal. */
export async function runPasses<Request, Item>(job: Job<Request, Item>): Promise<Candidate<Item>> {
  const { kernel, history, capacity, signal, account } = job;
  const shrinks = job.trigger !== "too-large" && job.refusal !== "reasoning";
  if (shrinks && isBeyondHelp(job)) throw cannotFit(job, job.view);

  let best: Candidate<Item> = job;
  const passes = shrinks ? maxPasses(job.trigger, job.view.tokens > capacity.ceiling) : 1;
  for (let pass = 0; pass < passes; pass++) {
    const layout = await climbLadder({ ...job, view: best.view }, planPass(job, best));
    if (layout === "wait" || layout === best.layout) break;
    const options = { checkpoint: "uncommitted", ceiling: capacity.ceiling, signal, warn: account.warn };
    const view = await kernel.meter.measure(
      history,
      project(kernel.reader, history.entries, layout),
      options,
    );
    const wasMisjudged =
      view.tokens / view.estimate > scaleOf(job, best.view) || view.tokens > capacity.ceiling;
    best = { layout, view };
    if (!wasMisjudged || view.tokens <= Math.min(capacity.threshold, capacity.ceiling)) break;
  }
  if (shrinks && best.view.tokens > capacity.ceiling) throw cannotFit(job, best.view);
  return best;
}

export function planPass<Request, Item>(job: Job<Request, Item>, { layout, view }: Candidate<Item>): Pass {
  const { kernel, history, capacity, outline, trigger } = job;
  const fixed =
    history.preambleTokens +
    estimateTokens(job.notes ?? "") +
    sum(outline.entries.keys(), (item) => fixedSize(outline, layout, item));
  const observed = scaleOf(job, view);
  // A reading may include overhead that does not grow with the view, and must not rule out every view.
  const scale = observed * fixed < capacity.ceiling ? observed : Math.min(observed, ratioOf(job));
  const budget = planBudget({
    trigger,
    fixed,
    settings: kernel.settings,
    ceiling: capacity.ceiling / scale,
    threshold: capacity.threshold / scale,
    size: view.estimate,
    historySize: tokensOf(history.entries),
  });
  return { layout, size: view.estimate, budget };
}

function ratioOf<Request, Item>({ kernel, history }: Job<Request, Item>): number {
  return kernel.models.density(history.envelope.model).ratio;
}

/** The provider's tokens to one estimated token, in this view. */
function scaleOf<Request, Item>(job: Job<Request, Item>, view: View<Item>): number {
  const observed = Math.min(view.tokens / Math.max(view.estimate, 1), MAX_RATIO);
  return view.counted === undefined ? Math.max(observed, ratioOf(job)) : observed;
}

/** What no compaction may shorten, by name. */
function unshrinkable<Request, Item>({
  history,
  outline,
  layout,
  notes,
}: Job<Request, Item>): Record<string, number> {
  const { entries, pins, current, native } = outline;
  const instructions = entries.filter((entry) => entry.role === "system");
  const pinned = entries.filter((entry, item) => pins.has(item) && entry.role !== "system");
  const own = (item: number): number => (item < 0 || pins.has(item) ? 0 : fixedSize(outline, layout, item));
  return {
    "instructions and tools": history.preambleTokens + sum(instructions, (entry) => entry.tokens),
    "the current request": own(current),
    pins: sum(pinned, (entry) => entry.tokens),
    notes: estimateTokens(notes ?? ""),
    "the provider's compaction item": own(native),
  };
}

/** Known before any model is paid. */
function isBeyondHelp<Request, Item>(job: Job<Request, Item>): boolean {
  const scale = Math.min(ratioOf(job), scaleOf(job, job.view));
  const least = scale * sum(Object.values(unshrinkable(job)), (tokens) => tokens);
  return job.view.tokens > job.capacity.ceiling && least > job.capacity.ceiling;
}

function cannotFit<Request, Item>(job: Job<Request, Item>, view: View<Item>): CompactionError {
  const parts = unshrinkable(job);
  const rest =
    view === job.view && isBeyondHelp(job)
      ? 0
      : view.estimate - sum(Object.values(parts), (tokens) => tokens);
  const listed = Object.entries({ ...parts, "the newest round and the rounds tied to it or to pins": rest })
    .filter(([, tokens]) => tokens > 0)
    .sort(([, one], [, other]) => other - one)
    .map(([name, tokens]) => `${name} (about ${grouped(tokens * ratioOf(job))})`);
  return new CompactionError(
    "cannot-fit",
    `No view fits the ceiling of ${grouped(job.capacity.ceiling)} tokens. What cannot shrink: ${listed.join(", ")}.`,
  );
}
