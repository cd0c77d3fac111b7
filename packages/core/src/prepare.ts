import { findPosition, type Position } from "./chain/follow.ts";
import { findCheckpoint } from "./checkpoint/find.ts";
import type { Kernel } from "./kernel.ts";
import { outputLeft } from "./measure/capacity.ts";
import { itemsOf } from "./read/entry.ts";
import type { History } from "./read/history.ts";
import type { Report } from "./report.ts";
import { reportOf, Warnings } from "./run/account.ts";
import { compactAsNeeded } from "./run/as-needed.ts";
import type { Outcome, Standing } from "./run/job.ts";
import { type Call, findLimits, findStanding } from "./run/standing.ts";
import { providerNative } from "./strategies/provider-native.ts";
import { grouped } from "./support/text.ts";

/** To pass to the SDK beside the request. */
export interface RequestOptions {
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** A view that is ready to be sent, and how it came about. */
export interface Ready<Request, Item> extends Standing<Request, Item> {
  /** `undefined` if the request goes out as it came in. */
  request: Request | undefined;
  /** The output allowance that goes out. */
  maxOutput: number | undefined;
  position: Position<Item> | undefined;
  options: RequestOptions;
  report: Report;
}

export interface Intent {
  signal?: AbortSignal | undefined;
  manual?: { instructions: string | undefined } | undefined;
}

/** The path of every request: find the checkpoint, project, measure, and compact if a trigger says so. */
export async function prepare<Request, Item>(
  kernel: Kernel<Request, Item>,
  history: History<Request, Item>,
  intent: Intent,
): Promise<Ready<Request, Item>> {
  const { signal } = intent;
  signal?.throwIfAborted();
  const { model, remote } = history.envelope;
  const warnings = new Warnings(kernel.emit);
  const limits = await findLimits(kernel, model, signal);
  const call: Call<Request, Item> = { kernel, history, limits, signal, warn: warnings.warn };
  if (remote) return passOn(call, await findStanding(call, undefined), { warnings: warnings.list });

  const latest = await findCheckpoint(kernel.store, history, call.warn, signal);
  const refusal = kernel.refusals.find(history, latest?.id);
  const standing = await findStanding(call, latest, refusal === "native");
  if (
    !Number.isFinite(standing.capacity.threshold) &&
    kernel.settings.threshold !== false &&
    kernel.models.isFirstWarning(model)
  ) {
    call.warn(
      "unknown-window",
      'The context window is not known, so nothing is compacted ahead of an overflow. Set "window".',
    );
  }

  try {
    const compacted = await compactAsNeeded(call, standing, { refusal, manual: intent.manual });
    for (const warning of compacted.outcome.warnings) warnings.adopt(warning);
    return finish(call, compacted.standing, { ...compacted.outcome, warnings: warnings.list });
  } finally {
    if (refusal) kernel.refusals.clear(history, latest?.id);
  }
}

/** A history that the provider holds cannot be cut here, but the provider may be able to compact it. */
function passOn<Request, Item>(
  call: Call<Request, Item>,
  standing: Standing<Request, Item>,
  outcome: Outcome,
): Ready<Request, Item> {
  const { kernel, history, capacity } = standing;
  const mayDelegate = kernel.settings.strategy === providerNative && Number.isFinite(capacity.threshold);
  const delegated = mayDelegate
    ? kernel.provider.native?.delegate?.(history.request, capacity.threshold)
    : undefined;
  call.warn(
    "remote-history",
    `Earlier items are held by the provider, so ${delegated ? "it is left to compact them" : "the request was passed on unchanged"}.`,
  );
  return finish(call, standing, outcome, delegated);
}

function finish<Request, Item>(
  { signal, warn }: Call<Request, Item>,
  standing: Standing<Request, Item>,
  outcome: Outcome,
  given: Request = standing.history.request,
): Ready<Request, Item> {
  const { kernel, history, view, capacity } = standing;
  const { format, native, chain } = kernel.provider;
  let request = given;
  if (view.mends > 0)
    warn("history-mended", `The history is broken in ${view.mends} round(s), which the view mends.`);
  if (view.checkpoint || view.mends > 0) request = format.write(request, itemsOf(view.entries));

  const marked = format.limitMarkers?.(request) ?? request;
  if (marked !== request)
    warn("markers-dropped", "The oldest cache markers were left out, to stay within the limit.");
  request = marked;

  let { maxOutput } = history.envelope;
  const left = outputLeft(capacity.window, view.tokens);
  const isOversized = maxOutput !== undefined && maxOutput > Math.max(left, capacity.window / 2);
  if (isOversized && kernel.models.lessons(history.envelope.model).reservesOutput) {
    maxOutput = left;
    request = format.limitOutput(request, left);
    warn(
      "output-lowered",
      `The output allowance does not fit beside the prompt, and was lowered to ${grouped(left)} tokens.`,
    );
  }

  const position = findPosition(standing, warn);
  if (chain && position?.link && position.unseen)
    request = chain.follow(request, position.link.id, itemsOf(position.unseen));

  const options: RequestOptions = {};
  if (standing.layout.native && native?.headers) options.headers = native.headers(request);
  if (signal) options.signal = signal;
  return {
    ...standing,
    request: request === history.request ? undefined : request,
    maxOutput,
    position,
    options,
    report: { ...reportOf(view, capacity, outcome), chained: position?.unseen !== undefined },
  };
}
