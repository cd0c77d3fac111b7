import type { Checkpoint } from "../checkpoint/checkpoint.ts";
import { isUsable } from "../checkpoint/find.ts";
import type { Limits } from "../contracts/provider.ts";
import type { Kernel } from "../kernel.ts";
import { capacityOf, firmCapacityOf } from "../measure/capacity.ts";
import { sampleIfFarAbove } from "../measure/sample.ts";
import { type Layout, WHOLE } from "../project/layout.ts";
import { project } from "../project/project.ts";
import type { History } from "../read/history.ts";
import type { Warn } from "../report.ts";
import type { Standing } from "./job.ts";

/** One call to the compactor. */
export interface Call<Request, Item> {
  kernel: Kernel<Request, Item>;
  history: History<Request, Item>;
  limits: Limits | undefined;
  signal: AbortSignal | undefined;
  warn: Warn;
  archiveNote?: string | undefined;
}

export async function findLimits<Request, Item>(
  { settings, models, provider }: Kernel<Request, Item>,
  model: string | undefined,
  signal: AbortSignal | undefined,
): Promise<Limits | undefined> {
  return settings.window === undefined ? models.limits(provider, model, signal) : { window: settings.window };
}

export function findCapacity<Request, Item>({
  kernel,
  history,
  limits,
}: Pick<Call<Request, Item>, "kernel" | "history" | "limits">): Pick<
  Standing<Request, Item>,
  "capacity" | "firm"
> {
  const { model, maxOutput } = history.envelope;
  const { models, settings } = kernel;
  const { ratio, doubt } = models.density(model);
  const input = { limits, maxOutput, ratio, lessons: models.lessons(model), threshold: settings.threshold };
  return { capacity: capacityOf(input), firm: firmCapacityOf(input, doubt) };
}

/** Projects and measures the view. A checkpoint that cannot be used, or was `refused`, gives the whole history. */
export async function findStanding<Request, Item>(
  call: Call<Request, Item>,
  latest: Checkpoint | undefined,
  refused = false,
): Promise<Standing<Request, Item>> {
  const { kernel, history, limits, signal, warn } = call;
  const { native } = kernel.provider;
  const origin = native?.accepts?.(history.request) === false ? undefined : native?.origin;
  const usable = latest && !refused && isUsable(latest, history, origin) ? latest : undefined;
  const layout = usable?.layout ?? startOver(latest?.layout);
  const { capacity, firm } = findCapacity(call);
  // A history that has to be compacted in any case is not worth mending first.
  const isHopeless =
    !usable &&
    kernel.settings.threshold !== false &&
    sampleIfFarAbove(history.entries, firm.ceiling) !== undefined;
  const projected =
    history.envelope.remote || isHopeless ? { entries: history.entries, mends: 0 } : project(history, layout);
  const view = await kernel.meter.measure(history, projected, {
    checkpoint: usable?.id,
    ceiling: capacity.ceiling,
    signal,
    warn,
  });
  return {
    kernel,
    history,
    limits,
    capacity,
    firm: view.counted === undefined ? firm : capacity,
    latest,
    layout,
    view,
    archiveNote: call.archiveNote,
  };
}

/** The history as it is, remembering what an earlier layout knew about summarizing it. */
function startOver(earlier: Layout | undefined): Layout {
  if (!earlier) return WHOLE;
  const { summary, instructions, summarizedCuts } = earlier;
  return { ...WHOLE, summary, instructions, summarizedCuts };
}
