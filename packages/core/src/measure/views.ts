import { extendsExactly, hasTurnSince, isUsable } from "../checkpoint/checkpoint.ts";
import type { Found } from "../checkpoint/find.ts";
import type { HostNotes } from "../checkpoint/notes.ts";
import type { Loss } from "../checkpoint/rebase.ts";
import type { History } from "../history/reader.ts";
import { roughTokensOf, sampleIfFarOver } from "../history/tokens.ts";
import { isFromTable, withWindow } from "../models/facts.ts";
import type {
  AnyProvider,
  Checkpoint,
  Compaction,
  Layout,
  LearnedSizes,
  Limits,
  Report,
  Settings,
  StoreCall,
  Warning,
} from "../types/index.ts";
import { pick } from "../util/values.ts";
import { resetLayout } from "../view/layout.ts";
import { project, type Recalled } from "../view/project.ts";
import type { Projection } from "../view/repair.ts";
import {
  type Capacity,
  type CapacityInput,
  capacityOf,
  hardCapacityOf,
  knownLimits,
  recallTokens,
  tightest,
} from "./capacity.ts";
import { CAP_NAMES, type Caps, capsOf } from "./caps.ts";
import { TOLERANCE } from "./evidence.ts";
import type { Meter, View } from "./meter.ts";
import type { Models } from "./models.ts";
import { MAX_RATIO } from "./ratio.ts";

/** One call to the compactor. */
export interface Call extends StoreCall {
  history: History;
  /** The model's limits as configured or listed, before anything was learned. */
  limits: Limits | undefined;
  /** What the store's archive wants the model to know. */
  archiveNote?: string | undefined;
  /** Set if the provider has just refused this request as too long. */
  wasRefused?: boolean | undefined;
  /** When the request began, by `performance.now()`. A retry gets only what is left of the deadline. */
  startedAt?: number | undefined;
}

/** How much a request may hold. */
export interface Sizing {
  capacity: Capacity;
  /** The capacity without learned limits. Only this one can rule a request out. */
  hardCapacity: Capacity;
  caps: Caps;
  /** How many of the provider's tokens go to one estimated token. */
  ratio: number;
}

/** A history, its checkpoint, and the measured view that they make. It is plain data. */
export interface ViewState extends Sizing, Pick<Call, "history" | "limits"> {
  /** The newest checkpoint that matches the history, even if it can no longer be used. */
  latest: Checkpoint | undefined;
  /** Set if a newer checkpoint was lost, because items that it describes have changed. */
  loss: Loss | undefined;
  /** The learned limits in force, if they are well below the configured ones. A compaction stores this. */
  lowered: Layout["lowered"];
  /** Whether the view was made to fit a learned limit that no longer holds. */
  mayGrow: boolean;
  layout: Layout;
  view: View;
  /** Whether the view holds passages from `autoRecall`. */
  hasRecalled: boolean;
}

/** Finds the passages that go beside the user's messages. */
export interface Recaller {
  recall(call: Call, layout: Layout, checkpoint: string): Promise<Recalled>;
}

export interface ViewsDependencies {
  provider: Pick<AnyProvider, "limits" | "native">;
  settings: Pick<Settings, "window" | "threshold">;
  models: Models;
  meter: Meter;
  notes: HostNotes;
  recaller: Recaller | undefined;
}

/** Builds views and measures them against the model's limits. */
export class Views {
  readonly #deps: ViewsDependencies;

  constructor(deps: ViewsDependencies) {
    this.#deps = deps;
  }

  async limits(history: History, signal: AbortSignal | undefined): Promise<Limits | undefined> {
    const { settings, models, provider } = this.#deps;
    const { envelope, context, namespace } = history;
    const limits =
      settings.window === undefined
        ? await models.limits(provider, envelope.model, { signal, context, namespace })
        : withWindow(envelope.model, settings.window);
    const own = this.withoutTable(limits);
    const isOutgrown = own && (models.subject(history).own.largestCount ?? 0) > tightest({}, limits);
    return isOutgrown ? own.limits : limits;
  }

  /** What is left of the limits if the built-in table is wrong. Returns `undefined` if they do not rest on it. */
  withoutTable(limits: Limits | undefined): Pick<Call, "limits"> | undefined {
    const { window } = this.#deps.settings;
    if (window === undefined) return isFromTable(limits) ? { limits: undefined } : undefined;
    return (limits?.maxInput ?? window) < window
      ? { limits: { window, maxOutput: limits?.maxOutput } }
      : undefined;
  }

  capacity(history: History, limits: Limits | undefined): Pick<Sizing, "capacity" | "ratio"> {
    const input = this.#capacityInput(history, limits);
    return { capacity: capacityOf(input), ratio: input.ratio };
  }

  /** Projects and measures the view. If the checkpoint is unusable or was rejected, the view is the whole history. */
  async build(call: Call, { checkpoint: latest, loss }: Found, wasRejected = false): Promise<ViewState> {
    const { history, limits, signal, warn, wasRefused = false } = call;
    const { provider, settings, models, meter, notes } = this.#deps;
    const origin =
      provider.native?.accepts?.(history.request) === false ? undefined : provider.native?.origin;
    const usable = latest && !wasRejected && isUsable(latest, history, origin) ? latest : undefined;
    const layout = usable ? await notes.layoutFor(call, usable) : resetLayout(latest?.layout);
    const madeFor = layout.lowered?.model === history.envelope.model ? layout.lowered : undefined;
    // Another conversation with the same opening finds the checkpoint too, but has not run into its limits.
    if (madeFor && usable && (extendsExactly(usable, history) || hasTurnSince(usable, history)))
      models.lessons.adopt(models.subject(history), madeFor.limits, madeFor.until);

    const input = this.#capacityInput(history, limits);
    const { ratio, learned } = input;
    const capacity = capacityOf(input);
    // A history that must be compacted in any case is not worth projecting and repairing first.
    const isFarOverLimit =
      !usable &&
      settings.threshold !== false &&
      sampleIfFarOver(history.entries, hardCapacityOf(input, Math.max(1, ratio), wasRefused).ceiling) !==
        undefined;
    let projection =
      history.envelope.remote || isFarOverLimit
        ? { entries: history.entries, repairs: 0 }
        : project(history, layout);
    const recalled = usable && (await this.#recall(call, { ...usable, layout }, projection, capacity, ratio));
    if (recalled?.size) projection = project(history, layout, recalled);
    const view = await meter.measure(history, projection, {
      checkpoint: usable?.id,
      ceiling: capacity.ceiling,
      signal,
      warn,
    });
    const inflation = view.counted === undefined ? ratioIn(view, ratio) : 1;
    return {
      history,
      limits,
      capacity,
      hardCapacity: hardCapacityOf(input, inflation, wasRefused),
      caps: capsOf(history, learned),
      ratio,
      latest,
      loss,
      lowered: this.#lowered(call, learned),
      mayGrow: madeFor !== undefined && hasRisen(madeFor.limits, learned, limits),
      layout,
      view,
      hasRecalled: Boolean(recalled?.size),
    };
  }

  async #recall(
    call: Call,
    { id, layout, history: committed }: Checkpoint,
    { entries }: Projection,
    capacity: Capacity,
    ratio: number,
  ): Promise<Recalled | undefined> {
    const { recaller } = this.#deps;
    // A view that is far too large is about to be compacted, and may have any number of messages to search for.
    if (!recaller || roughTokensOf(entries, capacity.ceiling) > 2 * capacity.ceiling) return undefined;
    // The checkpoint may be from before the option was set.
    const recall = layout.recall ?? { from: committed.length, tokens: recallTokens(capacity, ratio) };
    return recaller.recall(call, { ...layout, recall }, id);
  }

  #capacityInput(history: History, limits: Limits | undefined): CapacityInput {
    const { models, settings } = this.#deps;
    const { maxOutput } = history.envelope;
    const { threshold } = settings;
    return { limits, maxOutput, threshold, ratio: models.ratio(history), learned: models.learned(history) };
  }

  #lowered({ history, limits }: Call, learned: LearnedSizes): Layout["lowered"] {
    const isLower = TOLERANCE * tightest(learned) < tightest({}, limits);
    const sizes = pick(learned, [...(isLower ? TOKEN_LIMITS : []), ...CAP_NAMES]);
    if (Object.keys(sizes).length === 0) return undefined;
    const { models } = this.#deps;
    const until = models.lessons.trustedUntil(models.subject(history), sizes);
    return { model: history.envelope.model, limits: sizes, until };
  }
}

const TOKEN_LIMITS = ["window", "truncatedAt", "rejectedEstimate"] as const;

/** Whether one of the limits that a view was made for is now well above what it was. */
function hasRisen(before: LearnedSizes, now: LearnedSizes, limits: Limits | undefined): boolean {
  return (
    tightest(now, limits) > TOLERANCE * tightest(before) ||
    CAP_NAMES.some((name) => (now[name] ?? Infinity) > TOLERANCE * (before[name] ?? Infinity))
  );
}

/** How many of the provider's tokens go to one estimated token in this view. */
export function ratioIn(view: View, modelRatio: number): number {
  const observed = Math.min(view.tokens / Math.max(view.estimate, 1), MAX_RATIO);
  // A ratio below 1 may come from content that the compaction is about to remove.
  return view.counted === undefined ? Math.max(observed, modelRatio, 1) : observed;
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

/** The limits that a view has outgrown, as long as no request with it has been answered. */
export function limitsUnderTest({ latest, layout, history }: ViewState): LearnedSizes | undefined {
  return latest && layout.grewFrom && !hasTurnSince(latest, history) ? layout.grewFrom : undefined;
}
