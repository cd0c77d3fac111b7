import { isUsable } from "../checkpoint/checkpoint.ts";
import type { History } from "../history/reader.ts";
import { sampleIfFarOver } from "../history/tokens.ts";
import type {
  AnyProvider,
  Checkpoint,
  Compaction,
  Layout,
  Limits,
  Report,
  Settings,
  StoreCall,
  Warning,
} from "../types/index.ts";
import { IDENTITY_LAYOUT } from "../view/layout.ts";
import { project } from "../view/project.ts";
import { type Capacity, capacityOf, hardCapacityOf, knownLimits } from "./capacity.ts";
import type { Meter, View } from "./meter.ts";
import type { Models } from "./models.ts";

/** One call to the compactor. */
export interface Call extends StoreCall {
  history: History;
  /** The model's limits as configured or listed, before anything was learned. */
  limits: Limits | undefined;
  /** What the store's archive wants the model to know. */
  archiveNote?: string | undefined;
}

/** How much a request may hold. */
export interface Sizing {
  capacity: Capacity;
  /** The capacity without inferred limits. Only this one can rule a request out. */
  hardCapacity: Capacity;
  /** How many of the provider's tokens go to one estimated token. */
  ratio: number;
}

/** A history, its checkpoint, and the measured view that they make. It is plain data. */
export interface ViewState extends Sizing, Pick<Call, "history" | "limits"> {
  /** The newest checkpoint that matches the history, even if it can no longer be used. */
  latest: Checkpoint | undefined;
  layout: Layout;
  view: View;
}

export interface ViewsDependencies {
  provider: Pick<AnyProvider, "limits" | "native">;
  settings: Pick<Settings, "window" | "threshold">;
  models: Models;
  meter: Meter;
}

/** Builds views and measures them against the model's limits. */
export class Views {
  readonly #deps: ViewsDependencies;

  constructor(deps: ViewsDependencies) {
    this.#deps = deps;
  }

  async limits({ envelope }: History, signal: AbortSignal | undefined): Promise<Limits | undefined> {
    const { settings, models, provider } = this.#deps;
    return settings.window === undefined
      ? models.limits(provider, envelope.model, signal)
      : { window: settings.window };
  }

  sizing({ envelope: { model, maxOutput } }: History, limits: Limits | undefined): Sizing {
    const { models, settings } = this.#deps;
    const { ratio, uncertainty } = models.tokenRatio(model);
    const input = { limits, maxOutput, ratio, learned: models.learned(model), threshold: settings.threshold };
    return { capacity: capacityOf(input), hardCapacity: hardCapacityOf(input, uncertainty), ratio };
  }

  /** Projects and measures the view. If the checkpoint is unusable or was rejected, the view is the whole history. */
  async build(call: Call, latest: Checkpoint | undefined, wasRejected = false): Promise<ViewState> {
    const { history, limits, signal, warn } = call;
    const { provider, settings, meter } = this.#deps;
    const origin =
      provider.native?.accepts?.(history.request) === false ? undefined : provider.native?.origin;
    const usable = latest && !wasRejected && isUsable(latest, history, origin) ? latest : undefined;
    const layout = usable?.layout ?? resetLayout(latest?.layout);
    const { capacity, hardCapacity, ratio } = this.sizing(history, limits);
    // A history that must be compacted in any case is not worth projecting and repairing first.
    const isFarOverLimit =
      !usable &&
      settings.threshold !== false &&
      sampleIfFarOver(history.entries, hardCapacity.ceiling) !== undefined;
    const projection =
      history.envelope.remote || isFarOverLimit
        ? { entries: history.entries, repairs: 0 }
        : project(history, layout);
    const view = await meter.measure(history, projection, {
      checkpoint: usable?.id,
      ceiling: capacity.ceiling,
      signal,
      warn,
    });
    const hard = view.counted === undefined ? hardCapacity : capacity;
    return { history, limits, capacity, hardCapacity: hard, ratio, latest, layout, view };
  }
}

/** The identity layout, with what an earlier layout knew about summarizing the history. */
function resetLayout(earlier: Layout | undefined): Layout {
  if (!earlier) return IDENTITY_LAYOUT;
  const { summary, instructions, summarizedCuts } = earlier;
  return { ...IDENTITY_LAYOUT, summary, instructions, summarizedCuts };
}

/** What a compaction gives to every caller who waited for it. */
export interface Outcome {
  /** Absent if the view was left as it was. */
  checkpoint?: Checkpoint | undefined;
  /** Absent if no compaction was started. */
  compaction?: Compaction | undefined;
  warnings: readonly Warning[];
}

export function reportOf(view: View, capacity: Capacity, outcome: Outcome): Report {
  return {
    tokens: view.tokens,
    ...knownLimits(capacity),
    checkpoint: view.checkpoint,
    compacted: outcome.checkpoint !== undefined,
    chained: false,
    compaction: outcome.compaction,
    warnings: [...outcome.warnings],
  };
}
