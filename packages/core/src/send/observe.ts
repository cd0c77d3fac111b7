import { MAX_RATIO } from "../measure/density.ts";
import { nonTextTokens } from "../measure/parts.ts";
import { mediaLoad, visible } from "../measure/size.ts";
import type { Refusal } from "../plan/trigger.ts";
import type { Ready } from "../prepare.ts";
import type { History } from "../read/history.ts";
import { grouped } from "../support/text.ts";
import { asCount, sum } from "../support/values.ts";
import { classifyWith } from "./classify.ts";
import { looksTruncated, readOverflow, readTruncation } from "./lessons.ts";

export function refusalKey(history: History<unknown, unknown>, checkpoint: string | undefined): string {
  return `${history.key} ${checkpoint} ${history.envelope.model}`;
}

/** Calibrates from the usage that a reply reports. */
export function observeReply<Request, Item>(sent: Ready<Request, Item>, reply: unknown): void {
  const { kernel, history, view, capacity, report } = sent;
  const { model, remote } = history.envelope;
  const reported = asCount(kernel.provider.usage?.(reply)?.inputTokens);
  if (!reported || remote) return;
  // A sum over several calls, as some gateways report it, is no size of one prompt.
  if (reported > capacity.window && reported > MAX_RATIO * view.tokens) return;

  const known = kernel.models.lessons(model);
  const text = view.estimate - sum(visible(view.entries), (entry) => sum(entry.parts, nonTextTokens));
  const expected = Math.min(view.counted ?? Infinity, text * Math.min(1, kernel.models.density(model).ratio));
  if (!looksTruncated(expected, reported)) {
    kernel.meter.record(history, view, reported);
    if (view.estimate >= (known.refusedEstimate ?? Infinity))
      kernel.models.learn(model, { refusedEstimate: undefined });
    return;
  }

  const lessons = readTruncation(expected, reported, known);
  kernel.models.learn(model, lessons);
  const consequence = lessons.window
    ? `The window is now taken to be ${grouped(lessons.window)} tokens.`
    : "The server may have cut the prompt.";
  const warning = {
    code: "silent-truncation",
    message: `About ${grouped(view.tokens)} tokens were sent, but the provider counted ${grouped(reported)}. ${consequence}`,
  };
  report.warnings.push(warning);
  kernel.emit({ type: "warning", ...warning });
}

/** Learns from a refusal. Returns whether preparing the same request again may give one that is accepted. */
export function observeError<Request, Item>(sent: Ready<Request, Item>, error: unknown): boolean {
  const { kernel, history, view, layout } = sent;
  const { model, remote } = history.envelope;
  const { settings } = kernel;
  const { kind, refused, ...figures } = classifyWith(kernel.provider, settings.errorPatterns, error);
  const answer = (refusal: Refusal): true => {
    kernel.refusals.set(refusalKey(history, sent.latest?.id), refusal, 16);
    return true;
  };
  if (remote) return false;

  if (kind === "invalid-history") {
    if (refused === "native") return layout.native !== undefined && answer("native");
    return refused === "reasoning" && answer("reasoning");
  }
  const isAutomatic = settings.threshold !== false;
  if (kind === "too-large") return isAutomatic && mediaLoad(view.entries).count > 0 && answer("too-large");
  if (kind !== "overflow") return false;

  const { tokens, estimate } = view;
  const { lessons, mustCompact } = readOverflow(
    { ...figures, tokens, estimate, window: sent.capacity.window, maxOutput: sent.maxOutput },
    kernel.models.lessons(model),
  );
  if (!isAutomatic) lessons.reservesOutput = undefined;
  kernel.models.learn(model, lessons);
  if (figures.actual) kernel.meter.record(history, view, figures.actual);
  return isAutomatic && (!mustCompact || answer("overflow"));
}
