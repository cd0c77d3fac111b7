import type { BackgroundSummaries } from "./background/summaries.ts";
import { archive } from "./checkpoint/archive.ts";
import { findCheckpoint } from "./checkpoint/find.ts";
import type { Compacted, Coordinator, Demand } from "./compact/coordinate.ts";
import type { History } from "./history/reader.ts";
import { tightest } from "./measure/capacity.ts";
import { CAP_NAMES } from "./measure/caps.ts";
import type { Models } from "./measure/models.ts";
import type { Call, Outcome, ViewState, Views } from "./measure/views.ts";
import type { Rejections } from "./send/observe.ts";
import type { OutgoingRequest } from "./send/request.ts";
import { isCompactionError } from "./types/errors.ts";
import type { Emit, Load, Settings, Store, StoreCall } from "./types/index.ts";
import { Warnings } from "./util/log.ts";
import { formatNumber } from "./util/text.ts";

/** Few tokenizers count this many times the estimate, but a server that doubles its usage does. */
const UNUSUAL_RATIO = 1.75;

export interface PrepareDependencies {
  store: Store;
  settings: Pick<Settings, "threshold">;
  models: Pick<Models, "isFirstWarning" | "learned">;
  views: Views;
  rejections: Rejections;
  coordinator: Coordinator;
  background: BackgroundSummaries | undefined;
  emit: Emit;
  /** Asks the provider to compact a history that it holds. Absent if it cannot, or the strategy is another one. */
  delegate: ((request: object, threshold: number) => object | undefined) | undefined;
  buildRequest(state: ViewState, outcome: Outcome, call: StoreCall, request?: object): OutgoingRequest;
}

export interface PrepareOptions {
  signal: AbortSignal | undefined;
  manual?: Demand["manual"];
  /** Set if we send the request ourselves, and so will learn whether the provider takes it. */
  isSending?: boolean;
  startedAt?: number;
}

/** The path of every request: find the checkpoint, build and measure the view, and compact if a trigger fires. */
export async function prepare(
  deps: PrepareDependencies,
  history: History,
  { signal, manual, isSending, startedAt = performance.now() }: PrepareOptions,
): Promise<OutgoingRequest> {
  signal?.throwIfAborted();
  const { store, views, rejections, coordinator } = deps;
  const warnings = new Warnings(deps.emit, history);
  const { warn } = warnings;
  const call: Call = { history, limits: await views.limits(history, signal), signal, warn, startedAt };

  if (history.envelope.remote) {
    // We cannot cut a history that the provider holds, but the provider may be able to compact it.
    const state = await views.build(call, {});
    const { threshold } = state.capacity;
    const delegated = Number.isFinite(threshold) ? deps.delegate?.(history.request, threshold) : undefined;
    const consequence = delegated ? "it is left to compact them" : "the request was passed on unchanged";
    warn("remote-history", `Earlier items are held by the provider, so ${consequence}.`);
    return deps.buildRequest(state, { warnings: warnings.list }, call, delegated);
  }

  const found = await findCheckpoint(store, history, { signal, warn });
  const latest = found.checkpoint;
  call.archiveNote = await archive(store, history, latest, { signal, warn });
  const rejection = rejections.get(history, latest);
  call.wasRefused = rejection === "overflow";
  const before = await views.build(call, found, rejection === "native");
  if (history.envelope.resumeToken && !manual)
    return deps.buildRequest(before, { warnings: warnings.list }, call);
  warnOfLimits(deps, call, before);

  const withoutTable = async (error: unknown): Promise<Compacted> => {
    const own = isSending && isCompactionError(error, "cannot-fit") && views.withoutTable(call.limits);
    // A refusal bears the table out, unless it states a larger window.
    const stated = deps.models.learned(history).window ?? 0;
    if (!own || (call.wasRefused && stated <= (call.limits?.window ?? 0))) throw error;
    warn(
      "unknown-window",
      "No view fits the limits in the built-in table. Those may be out of date, so the provider is left to judge.",
    );
    const trusting = { ...call, ...own };
    const state = await views.build(trusting, found, rejection === "native");
    return coordinator.compactIfNeeded(trusting, state, { rejection });
  };

  try {
    const { state, outcome } = await coordinator
      .compactIfNeeded(call, before, { rejection, manual })
      .catch(withoutTable);
    for (const warning of outcome.warnings) warnings.add(warning);
    if (outcome.checkpoint && before.ratio >= UNUSUAL_RATIO && before.view.counted === undefined)
      warn(
        "limit-lowered",
        `The provider counts ${before.ratio.toFixed(1)} times the estimated tokens, so this conversation is compacted that much earlier. Its counts may be too high.`,
      );
    if (outcome.checkpoint) await archive(store, history, outcome.checkpoint, { signal, warn });
    deps.background?.schedule(state);
    return deps.buildRequest(state, { ...outcome, warnings: warnings.list }, call);
  } finally {
    if (rejection) rejections.delete(history, latest);
  }
}

const UNITS: Record<keyof Load, string> = {
  bytes: "bytes",
  items: "items",
  mediaCount: "pieces of media",
  largestMedia: "bytes for each piece of media",
};

function warnOfLimits(
  { settings, models }: PrepareDependencies,
  { history, limits, warn }: Call,
  { capacity }: ViewState,
): void {
  const isWindowUnknown = settings.threshold !== false && !Number.isFinite(capacity.threshold);
  if (isWindowUnknown && models.isFirstWarning(history.envelope.model))
    warn(
      "unknown-window",
      'The context window is not known, so nothing is compacted ahead of an overflow. Set "window".',
    );
  const learned = models.learned(history);
  if (limits && tightest(learned) < tightest({}, limits))
    warn(
      "limit-lowered",
      `The provider has refused or cut prompts that should fit, so this conversation is kept below about ${formatNumber(Math.round(tightest(learned)))} tokens for now, not ${formatNumber(tightest({}, limits))}.`,
    );
  for (const name of CAP_NAMES) {
    const cap = learned[name];
    if (cap !== undefined)
      warn(
        "limit-lowered",
        `The provider has refused a request as too large, so this conversation is kept within ${formatNumber(cap)} ${UNITS[name]} for now.`,
      );
  }
}
