import { MAX_RATIO } from "../measure/density.ts";
import { mediaOf, nonTextTokens } from "../measure/parts.ts";
import { mediaLoad, visible } from "../measure/size.ts";
import type { Refusal } from "../plan/trigger.ts";
import type { Ready } from "../prepare.ts";
import { grouped } from "../support/text.ts";
import { asCount, sum } from "../support/values.ts";
import { classifyWith } from "./classify.ts";
import { readAcceptance, readOverflow } from "./lessons.ts";
import { judgeCount } from "./truncation.ts";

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
  const { kind, lessons } = judgeCount(
    { reported, expected, sent: view.live, growth: kernel.meter.growth(history, view, reported) },
    known,
  );
  kernel.models.learn(model, lessons);
  if (kind === "trusted") {
    kernel.meter.record(history, view, reported);
    kernel.models.learn(model, readAcceptance(view.estimate, reported, known));
  }
  if (kind !== "truncated") return;

  const consequence = lessons.truncatedAt
    ? `The window is now taken to be ${grouped(lessons.truncatedAt)} tokens.`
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
    kernel.refusals.note(history, sent.latest?.id, refusal);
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

  const { tokens } = view;
  const media = view.entries.flatMap(({ parts }) => parts.flatMap(mediaOf));
  const estimate = media.some(({ kind, bytes }) => kind !== "image" && bytes === 0)
    ? undefined
    : view.estimate;
  const { lessons, mustCompact } = readOverflow(
    { ...figures, tokens, estimate, window: sent.capacity.window, maxOutput: sent.maxOutput },
    kernel.models.lessons(model),
  );
  if (!isAutomatic) lessons.reservesOutput = undefined;
  kernel.models.learn(model, lessons);
  if (figures.actual) kernel.meter.record(history, view, figures.actual);
  return isAutomatic && (!mustCompact || answer("overflow"));
}
