import { statedCap } from "../classify/caps.ts";
import type { Classify } from "../classify/classify.ts";
import type { History } from "../history/reader.ts";
import { tightest } from "../measure/capacity.ts";
import { judgeCap, loadOf } from "../measure/caps.ts";
import {
  acceptedSizes,
  judgeCount,
  judgeOverflow,
  overflowIn,
  possibleTokens,
  SMALLEST_EVIDENCE,
  TOLERANCE,
  type Verdict,
} from "../measure/evidence.ts";
import { MEMORY_MS } from "../measure/lessons.ts";
import type { Meter, View } from "../measure/meter.ts";
import type { Models } from "../measure/models.ts";
import type { PromptCache } from "../measure/prompt-cache.ts";
import { MAX_RATIO } from "../measure/ratio.ts";
import { limitsUnderTest, type ViewState } from "../measure/views.ts";
import type { Rejection } from "../plan/policy.ts";
import { mediaOf } from "../tokens/parts.ts";
import type { AnyProvider, Checkpoint, Emit, ErrorClass, Settings, Warn } from "../types/index.ts";
import { Warnings } from "../util/log.ts";
import { Lru, MEBIBYTE } from "../util/lru.ts";
import { formatNumber } from "../util/text.ts";
import { asCount } from "../util/values.ts";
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
  provider: Pick<AnyProvider, "format" | "failure" | "usage" | "billed">;
  cache: PromptCache;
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
    const { provider, classify, models, chains, cache, emit } = this.#deps;
    const { history } = sent.state;
    const { warn } = new Warnings(emit, history, sent.report.warnings);
    const reply = "reply" in result ? result.reply : undefined;
    const error = ("error" in result ? result.error : undefined) ?? provider.failure?.(reply);
    if (error !== undefined) {
      const errorClass = classify(error);
      if (chains.dropIfLost(sent, error, errorClass.kind, warn)) return "resend";
      if (errorClass.refused === "repeated-role" && !sent.isAlternated) {
        // Learning this costs a conversation only a resend, so it is not passed on to others.
        models.lessons.refused(models.subject(history), { repeatedRoles: 0 }, false);
        return "resend";
      }
      return this.#learnFromError(sent, errorClass, error) ? "compact" : undefined;
    }
    const overflow = this.#overflowIn(sent, reply);
    if (overflow) return this.#learnFromError(sent, overflow) ? "compact" : undefined;
    if (chains.wasIgnored(sent, reply)) {
      chains.turnOff(history, "the server ignores the id of its earlier reply", warn);
      return "resend";
    }
    // The count of a resumed request includes what its token stands for.
    const { remote, resumeToken } = history.envelope;
    if (reply !== undefined && !remote && !resumeToken) this.#learnFromReply(sent, reply, warn);
    if (cache.isUsed) cache.noteReply(sent.state, provider.billed?.(reply));
    chains.record(sent, reply);
    return undefined;
  }

  /** Whether a reply, or the start of one, does not answer the view that was sent. */
  hasFailed(sent: OutgoingRequest, reply: unknown): boolean {
    const { provider, chains } = this.#deps;
    return (
      (provider.failure?.(reply) ?? this.#overflowIn(sent, reply)) !== undefined ||
      chains.wasIgnored(sent, reply)
    );
  }

  #overflowIn({ maxOutput }: OutgoingRequest, reply: unknown): ErrorClass | undefined {
    return overflowIn(this.#deps.provider.usage?.(reply), maxOutput);
  }

  #learnFromReply({ state, report, maxOutput = 0 }: OutgoingRequest, reply: unknown, warn: Warn): void {
    const { provider, models } = this.#deps;
    const { history, view, layout, capacity } = state;
    const reported = asCount(provider.usage?.(reply, view.tokens)?.inputTokens);
    const kind = reported ? this.#learnFromCount(state, reported, warn) : undefined;
    if (kind === "truncated") return;
    const sizes = {
      ...acceptedSizes(view, kind === "trusted" ? reported : undefined),
      excessOutput: Number(view.tokens + maxOutput > TOLERANCE * capacity.window),
      chaining: Number(report.chained),
    };
    models.lessons.accepted(models.subject(history), sizes, layout.lowered !== undefined);
  }

  #learnFromCount({ history, view, capacity }: ViewState, reported: number, warn: Warn): Verdict["kind"] {
    const { models, meter } = this.#deps;
    const { lessons } = models;
    const subject = models.subject(history);
    const { own } = subject;
    if (Date.now() < (own.ignoresUsageUntil ?? 0)) return "unreliable";

    const count = {
      reported,
      sent: view.live,
      expected: Math.min(view.counted ?? Infinity, view.text * Math.min(1, lessons.ratio(subject))),
      possible: hasUnknownSize(view) ? Infinity : possibleTokens(view, capacity.window),
      window: capacity.window,
      growth: meter.growth(history, view, reported),
    };
    const { kind, suspect, truncatedAt } = judgeCount(count, {
      ...lessons.limits(subject),
      suspect: own.suspect,
    });
    own.suspect = suspect;
    if (kind === "trusted") {
      meter.record(history, view, reported);
      own.largestCount = Math.max(own.largestCount ?? 0, Math.min(reported, TOLERANCE * view.live));
    }
    if (kind === "unreliable") {
      lessons.forget(subject);
      own.ignoresUsageUntil = Date.now() + MEMORY_MS;
    }
    if (kind !== "truncated") return kind;

    if (truncatedAt) lessons.refused(subject, { truncatedAt });
    else if (reported >= SMALLEST_EVIDENCE) lessons.suspected(subject, "truncatedAt", reported);
    const consequence = truncatedAt
      ? `The window is now taken to be ${formatNumber(truncatedAt)} tokens.`
      : "The server may have cut the prompt.";
    warn(
      "silent-truncation",
      `About ${formatNumber(view.tokens)} tokens were sent, but the provider counted ${formatNumber(reported)}. ${consequence}`,
    );
    return kind;
  }

  /** Returns whether preparing the request again can fix the error. */
  #learnFromError(
    { state, maxOutput, options }: OutgoingRequest,
    { kind, refused, ...counts }: ErrorClass,
    error?: unknown,
  ): boolean {
    const { settings, models, meter, rejections } = this.#deps;
    const { history, view, layout, capacity } = state;
    if (history.envelope.remote || history.envelope.resumeToken) return false;
    const compactFor = (rejection: Rejection): true => {
      rejections.set(history, state.latest, rejection);
      return true;
    };

    if (kind === "invalid-history") {
      if (refused === "native") return layout.native !== undefined && compactFor("native");
      return refused === "reasoning" && compactFor("reasoning");
    }
    const isAutomatic = settings.threshold !== false;
    // We chose to send more than before, so whatever goes wrong, the caller must get the view that used to work.
    const tested = isAutomatic && !options.signal?.aborted ? limitsUnderTest(state) : undefined;
    if (tested) models.lessons.reinstate(models.subject(history), tested);
    if (kind === "too-large" && isAutomatic) {
      const cap = statedCap(error);
      const verdict = judgeCap(cap, loadOf(history, view.entries, true));
      if (verdict) models.lessons.refused(models.subject(history), verdict.learned, verdict.isCredible);
      if (verdict && !tested) return compactFor("too-large");
      if (cap?.unit === "media-size" && view.load.mediaCount > 0 && !tested) return compactFor("media");
    }
    // Caps have a compaction of their own, which leaves the text alone if it can.
    if (tested && tightest(tested) === Infinity && kind !== "overflow") return compactFor("too-large");
    if (tested && kind !== "overflow") return compactFor("overflow");
    if (kind !== "overflow") return false;

    const estimate = hasUnknownSize(view) ? undefined : view.estimate;
    const overflow = { ...counts, tokens: view.tokens, estimate, window: capacity.window, maxOutput };
    const { learned, isCredible, mustCompact } = judgeOverflow(overflow);
    if (!isAutomatic) learned.excessOutput = undefined;
    models.lessons.refused(models.subject(history), learned, isCredible);
    // The stated size shapes the retry. The token ratio is left to be learned from the reply to that.
    if (counts.actual && counts.actual <= MAX_RATIO * (estimate ?? Infinity))
      meter.anchorAt(history, view, counts.actual);
    return isAutomatic && ((!mustCompact && !tested) || compactFor("overflow"));
  }
}

/** A file that is sent by reference may have any size. */
function hasUnknownSize({ entries }: View): boolean {
  return entries.some(
    ({ mediaCount, parts }) =>
      mediaCount > 0 && parts.flatMap(mediaOf).some(({ kind, bytes }) => kind !== "image" && bytes === 0),
  );
}
