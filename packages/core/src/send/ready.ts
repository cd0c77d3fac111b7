import { findPosition, type Position } from "../chain/follow.ts";
import { outputLeft } from "../measure/capacity.ts";
import { itemsOf } from "../read/entry.ts";
import type { Report } from "../report.ts";
import { reportOf } from "../run/account.ts";
import type { Outcome, Standing } from "../run/job.ts";
import type { Call } from "../run/standing.ts";
import { grouped } from "../support/text.ts";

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
  /** Whether neighbours of one role were joined. */
  isAlternated: boolean;
  options: RequestOptions;
  report: Report;
}

/** Writes the view into the request, in the form that this endpoint is known to take. */
export function makeReady<Request, Item>(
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
  const { reservesOutput, alternates } = kernel.models.lessons(history.envelope.model);
  request = (alternates && format.alternate?.(marked)) || marked;
  const isAlternated = request !== marked;

  let { maxOutput } = history.envelope;
  const left = outputLeft(capacity.window, view.tokens);
  const isOversized = maxOutput !== undefined && maxOutput > Math.max(left, capacity.window / 2);
  if (isOversized && reservesOutput) {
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
  const headers = view.entries.some((entry) => entry.has("native")) && native?.headers?.(request);
  if (headers) options.headers = headers;
  if (signal) options.signal = signal;
  return {
    ...standing,
    request: request === history.request ? undefined : request,
    maxOutput,
    position,
    isAlternated,
    options,
    report: { ...reportOf(view, capacity, outcome), chained: position?.unseen !== undefined },
  };
}
