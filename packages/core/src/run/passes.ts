import { CompactionError } from "../errors.ts";
import { MAX_RATIO } from "../measure/density.ts";
import type { View } from "../measure/meter.ts";
import { roughTokensOf } from "../measure/sample.ts";
import { planBudget } from "../plan/budget.ts";
import { totalOf } from "../plan/fixed.ts";
import { tiedSize } from "../plan/sizes.ts";
import { maxPasses } from "../plan/trigger.ts";
import type { Layout } from "../project/layout.ts";
import { project } from "../project/project.ts";
import { grouped } from "../support/text.ts";
import type { Pass } from "./head.ts";
import type { Job, Standing } from "./job.ts";
import { climbLadder } from "./ladder.ts";

/** A measured view that has not been committed. */
export interface Candidate<Item> {
  layout: Layout;
  view: View<Item>;
}

/** Climbs the ladder, and again while the result lands too high, which an exact count can reveal. */
export async function runPasses<Request, Item>(job: Job<Request, Item>): Promise<Candidate<Item>> {
  const { capacity, firm } = job;
  const isForSize = job.trigger !== "too-large" && job.refusal !== "reasoning";
  // Known before any model is paid.
  if (isForSize && job.view.tokens > firm.ceiling && fixedTokens(job, job.fixed) > firm.ceiling)
    throw cannotFit(job, job.fixed);

  let best: Candidate<Item> = job;
  const passes = isForSize ? maxPasses(job.trigger, job.view.tokens > capacity.ceiling) : 1;
  for (let pass = 0; pass < passes; pass++) {
    const layout = await climbLadder({ ...job, view: best.view }, planPass(job, best));
    if (layout === "wait" || layout === best.layout) break;
    const view = await measureLayout(job, layout, "uncommitted");
    const wasMisjudged =
      view.tokens / view.estimate > scaleInView(job, best.view) || view.tokens > capacity.ceiling;
    best = { layout, view };
    if (!wasMisjudged || view.tokens <= Math.min(capacity.threshold, capacity.ceiling)) break;
  }

  if (isForSize && best.view.tokens > firm.ceiling) {
    throw cannotFit(job, {
      ...job.fixed,
      "the newest round and others that must stay": best.view.estimate - totalOf(job.fixed),
    });
  }
  return best;
}

export function measureLayout<Request, Item>(
  job: Job<Request, Item>,
  layout: Layout,
  checkpoint: string,
): Promise<View<Item>> {
  const { kernel, history, capacity, signal, account } = job;
  const options = { checkpoint, ceiling: capacity.ceiling, signal, warn: account.warn };
  return kernel.meter.measure(history, project(history, layout), options);
}

export function planPass<Request, Item>(job: Job<Request, Item>, { layout, view }: Candidate<Item>): Pass {
  const { kernel, history, capacity, outline, trigger } = job;
  const fixed = totalOf(job.fixed);
  const observed = scaleInView(job, view);
  // A reading may include overhead that does not grow with the view, and must not rule out every view.
  const scale = observed * fixed < capacity.ceiling ? observed : Math.min(observed, ratioOf(job));
  const budget = planBudget({
    trigger,
    fixed,
    tied: tiedSize(outline, layout),
    settings: kernel.settings,
    ceiling: capacity.ceiling / scale,
    threshold: capacity.threshold / scale,
    size: view.estimate,
    historySize: roughTokensOf(history.entries, capacity.ceiling),
  });
  return { layout, size: view.estimate, budget };
}

/** The least that the fixed parts can come to in the provider's tokens. */
export function fixedTokens<Request, Item>(
  standing: Standing<Request, Item>,
  fixed: Record<string, number>,
): number {
  return Math.min(ratioOf(standing), scaleInView(standing, standing.view)) * totalOf(fixed);
}

function ratioOf<Request, Item>({ kernel, history }: Standing<Request, Item>): number {
  return kernel.models.density(history.envelope.model).ratio;
}

/** The provider's tokens to one estimated token, in this view. */
function scaleInView<Request, Item>(standing: Standing<Request, Item>, view: View<Item>): number {
  const observed = Math.min(view.tokens / Math.max(view.estimate, 1), MAX_RATIO);
  // A ratio below 1 may come from content that the compaction is about to remove.
  return view.counted === undefined ? Math.max(observed, ratioOf(standing), 1) : observed;
}

function cannotFit<Request, Item>(job: Job<Request, Item>, parts: Record<string, number>): CompactionError {
  const listed = Object.entries(parts)
    .filter(([, tokens]) => tokens > 0)
    .sort(([, one], [, other]) => other - one)
    .map(([name, tokens]) => `${name} (about ${grouped(tokens * ratioOf(job))})`);
  return new CompactionError(
    "cannot-fit",
    `No view fits the ceiling of ${grouped(job.capacity.ceiling)} tokens. What cannot shrink: ${listed.join(", ")}.`,
  );
}
