import type { Classify } from "../classify/classify.ts";
import type { History } from "../history/reader.ts";
import { mediaLoad, visible } from "../history/tokens.ts";
import { judgeCount, learnFromAcceptance, learnFromOverflow } from "../measure/evidence.ts";
import type { Meter } from "../measure/meter.ts";
import { MAX_RATIO, type Models } from "../measure/models.ts";
import type { ViewState } from "../measure/views.ts";
import type { Rejection } from "../plan/policy.ts";
import { mediaOf, nonTextTokens } from "../tokens/parts.ts";
import type { AnyProvider, Checkpoint, Emit, ErrorClass, Settings, Warn } from "../types/index.ts";
import { Warnings } from "../util/log.ts";
import { Lru, MEBIBYTE } from "../util/lru.ts";
import { formatNumber } from "../util/text.ts";
import { asCount, sum } from "../util/values.ts";
import type { Chains } from "./chain.ts";
import type { OutgoingRequest } from "./request.ts";

export type SendResult = { reply: unknown } | { error: unknown };

/** How a retry would differ: the same view is sent in another form, or it is compacted first. */
export type RetryKind = "resend" | "compact";

/** A retry follows at once. If the same request comes back later than this, it is tried again unchanged. */
const PENDING_MS = 5 * 60 * 1000;

/** The rejections that the next `prepare` of the same view has to deal with. */
export class Rejections {
  readonly #pending = new Lru<Rejection>(MEBIBYTE);

  get(history: History, checkpoint: Checkpoint | undefined): Rejection | undefined {
    return this.#pending.get(rejectionKey(history, checkpoint));
  }

  set(history: History, checkpoint: Checkpoint | undefined, rejection: Rejection): void {
    this.#pending.set(rejectionKey(history, checkpoint), rejection, 128, PENDING_MS);
  }

  delete(history: History, checkpoint: Checkpoint | undefined): void {
    this.#pending.delete(rejectionKey(history, checkpoint));
  }
}

function rejectionKey(history: History, checkpoint: Checkpoint | undefined): string {
  return `${history.key} ${checkpoint?.id} ${history.envelope.model}`;
}

export interface ObserverDependencies {
  provider: Pick<AnyProvider, "format" | "failure" | "usage">;
  settings: Pick<Settings, "threshold">;
  classify: Classify;
  models: Models;
  meter: Meter;
  chains: Chains;
  rejections: Rejections;
  emit: Emit;
}

/** Learns from replies and errors, and decides whether a retry can help. */
export class Observer {
  readonly #deps: ObserverDependencies;

  constructor(deps: ObserverDependencies) {
    this.#deps = deps;
  }

  observe(sent: OutgoingRequest, result: SendResult): RetryKind | undefined {
    const { provider, classify, models, chains, emit } = this.#deps;
    const { warn } = new Warnings(emit, sent.report.warnings);
    const reply = "reply" in result ? result.reply : undefined;
    const error = ("error" in result ? result.error : undefined) ?? provider.failure?.(reply);
    if (error !== undefined) {
      const errorClass = classify(error);
      if (chains.dropIfLost(sent, error, errorClass.kind, warn)) return "resend";
      if (errorClass.refused === "repeated-role" && provider.format.alternate) {
        models.learn(sent.state.history.envelope.model, { alternates: true });
        return "resend";
      }
      return this.#learnFromError(sent, errorClass) ? "compact" : undefined;
    }
    if (chains.wasIgnored(sent, reply)) {
      chains.turnOff("the server ignores the id of its earlier reply", warn);
      return "resend";
    }
    this.#learnFromUsage(sent.state, reply, warn);
    chains.record(sent, reply);
    return undefined;
  }

  /** Whether a reply, or the start of one, does not answer the view that was sent. */
  hasFailed(sent: OutgoingRequest, reply: unknown): boolean {
    return this.#deps.provider.failure?.(reply) !== undefined || this.#deps.chains.wasIgnored(sent, reply);
  }

  #learnFromUsage({ history, view, capacity }: ViewState, reply: unknown, warn: Warn): void {
    const { provider, models, meter } = this.#deps;
    const { model, remote } = history.envelope;
    const reported = asCount(provider.usage?.(reply)?.inputTokens);
    if (!reported || remote) return;
    // Some gateways report the sum over several calls, which is not the size of one prompt.
    if (reported > capacity.window && reported > MAX_RATIO * view.tokens) return;

    const known = models.learned(model);
    const text = view.estimate - sum(visible(view.entries), (entry) => sum(entry.parts, nonTextTokens));
    const expected = Math.min(view.counted ?? Infinity, text * Math.min(1, models.tokenRatio(model).ratio));
    const growth = meter.growth(history, view, reported);
    const { kind, learned } = judgeCount({ reported, expected, sent: view.live, growth }, known);
    models.learn(model, learned);
    if (kind === "trusted") {
      meter.record(history, view, reported);
      models.learn(model, learnFromAcceptance(view.estimate, reported, known));
    }
    if (kind !== "truncated") return;

    const consequence = learned.truncatedAt
      ? `The window is now taken to be ${formatNumber(learned.truncatedAt)} tokens.`
      : "The server may have cut the prompt.";
    warn(
      "silent-truncation",
      `About ${formatNumber(view.tokens)} tokens were sent, but the provider counted ${formatNumber(reported)}. ${consequence}`,
    );
  }

  /** Returns whether preparing the request again can fix the error. */
  #learnFromError({ state, maxOutput }: OutgoingRequest, { kind, refused, ...counts }: ErrorClass): boolean {
    const { settings, models, meter, rejections } = this.#deps;
    const { history, view, layout, capacity } = state;
    const { model, remote } = history.envelope;
    if (remote) return false;
    const compactFor = (rejection: Rejection): true => {
      rejections.set(history, state.latest, rejection);
      return true;
    };

    if (kind === "invalid-history") {
      if (refused === "native") return layout.native !== undefined && compactFor("native");
      return refused === "reasoning" && compactFor("reasoning");
    }
    const isAutomatic = settings.threshold !== false;
    if (kind === "too-large")
      return isAutomatic && mediaLoad(view.entries).count > 0 && compactFor("too-large");
    if (kind !== "overflow") return false;

    const hasUnknownSize = view.entries.some(({ parts }) =>
      parts.flatMap(mediaOf).some((media) => media.kind !== "image" && media.bytes === 0),
    );
    const estimate = hasUnknownSize ? undefined : view.estimate;
    const overflow = { ...counts, tokens: view.tokens, estimate, window: capacity.window, maxOutput };
    const { learned, mustCompact } = learnFromOverflow(overflow, models.learned(model));
    if (!isAutomatic) learned.reservesOutput = undefined;
    models.learn(model, learned);
    if (counts.actual) meter.record(history, view, counts.actual);
    return isAutomatic && (!mustCompact || compactFor("overflow"));
  }
}
