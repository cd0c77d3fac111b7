import { turnOff } from "../chain/follow.ts";
import { wasIgnored } from "../chain/ignored.ts";
import { dropLostLink, recordLink } from "../chain/observe.ts";
import { classifyWith } from "../classify/classify.ts";
import type { ErrorClass } from "../contracts/provider.ts";
import { MAX_RATIO } from "../measure/density.ts";
import { mediaOf, nonTextTokens } from "../measure/parts.ts";
import { mediaLoad, visible } from "../measure/size.ts";
import type { Refusal } from "../plan/trigger.ts";
import type { Warn } from "../report.ts";
import { grouped } from "../support/text.ts";
import { asCount, sum } from "../support/values.ts";
import { readAcceptance, readOverflow } from "./lessons.ts";
import type { Ready } from "./ready.ts";
import { judgeCount } from "./truncation.ts";

/** How sending went. */
export type SendResult = { reply: unknown } | { error: unknown };

/** Why preparing the request again may help: the same view will be sent in another way, or it will be compacted. */
export type Remedy = "replay" | "compact";

export function observe<Request, Item>(sent: Ready<Request, Item>, result: SendResult): Remedy | undefined {
  const { provider, settings, models } = sent.kernel;
  const warn: Warn = (code, message) => {
    sent.report.warnings.push({ code, message });
    sent.kernel.emit({ type: "warning", code, message });
  };
  const reply = "reply" in result ? result.reply : undefined;
  const error = ("error" in result ? result.error : undefined) ?? provider.failure?.(reply);
  if (error !== undefined) {
    const known = classifyWith(provider, settings.errorPatterns, error);
    if (dropLostLink(sent, { error, kind: known.kind }, warn)) return "replay";
    if (known.refused === "repeated-role" && provider.format.alternate) {
      models.learn(sent.history.envelope.model, { alternates: true });
      return "replay";
    }
    return learnFromRefusal(sent, known) ? "compact" : undefined;
  }
  if (wasIgnored(sent, reply)) {
    turnOff(sent, "the server ignores the id of its earlier reply", warn);
    return "replay";
  }
  calibrate(sent, reply, warn);
  recordLink(sent, reply);
  return undefined;
}

/** Whether a reply, or the start of one, is no answer to the view that was sent. */
export function hasFailed<Request, Item>(sent: Ready<Request, Item>, reply: unknown): boolean {
  return sent.kernel.provider.failure?.(reply) !== undefined || wasIgnored(sent, reply);
}

function calibrate<Request, Item>(sent: Ready<Request, Item>, reply: unknown, warn: Warn): void {
  const { kernel, history, view, capacity } = sent;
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
  warn(
    "silent-truncation",
    `About ${grouped(view.tokens)} tokens were sent, but the provider counted ${grouped(reported)}. ${consequence}`,
  );
}

/** Returns whether a compaction can answer the refusal. */
function learnFromRefusal<Request, Item>(
  sent: Ready<Request, Item>,
  { kind, refused, ...figures }: ErrorClass,
): boolean {
  const { kernel, history, view, layout } = sent;
  const { model, remote } = history.envelope;
  const { settings } = kernel;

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
