import type { Classify } from "../classify/classify.ts";
import { acceptedSizes, statedWindow, TOLERANCE } from "../measure/evidence.ts";
import type { Lessons, Subject } from "../measure/lessons.ts";
import { estimateTokens } from "../tokens/estimate.ts";
import { CompactionError, isCompactionError } from "../types/errors.ts";
import type { SummaryReply, SummaryRequest, SummarySettings } from "../types/index.ts";
import { withWatchdog } from "../util/abort.ts";
import type { Limit } from "../util/concurrency.ts";
import type { CompactionLog } from "../util/log.ts";
import { asString } from "../util/values.ts";
import { shortenText } from "../view/shorten.ts";
import type { Adaptations, CapRefusal } from "./adaptations.ts";
import { callContexts } from "./call.ts";
import { findFault, OVER_BUDGET, summaryFailed } from "./check.ts";
import { cleanSummary } from "./clean.ts";
import { findDerailment, isLoop, withoutFiller, withoutStrayEnds } from "./derailment.ts";
import { renderPrompt } from "./prompt.ts";
import type { Material } from "./requests.ts";
import { type Passage, SUMMARY_SPEAKER } from "./transcript.ts";

/** The model that writes summaries for one request. */
export interface Summarizer {
  /** Identifies it in cache keys and in what is learned about models. */
  id: string;
  model: string | undefined;
  call(request: SummaryRequest, maxOutput: number, view?: object): Promise<string | SummaryReply>;
  /** Absent for a caller's own function, which makes its own request and may not use a model at all. */
  adaptations: Adaptations | undefined;
  classify: Classify;
  /** The window as configured or listed. Chunks are sized by it, so it must not change with what is learned. */
  nominalWindow: number;
  /** The window as it is known now. Every request is checked against it. */
  window: number;
  /** `false` if `window` is only assumed to be that of the conversation's model. */
  isWindowKnown: boolean;
  maxOutput: number;
  /** How many of its tokens go to one estimated token. */
  ratio: number;
}

/** What is asked of one summary. Cache keys include a hash of it, so the member names must not change. */
export interface SummarySpec {
  maxTokens: number;
  maxWords: number;
  instructions?: string | undefined;
}

/** What the calls of one compaction, or of one background step, share. */
export interface SummarySession {
  summarizer: Summarizer;
  settings: SummarySettings;
  lessons: Lessons;
  /** The conversation with the summarizer's model. */
  subject: Subject;
  context: unknown;
  /** Bounds the calls of all conversations together. */
  limit: Limit;
  log: CompactionLog;
}

/** Models overshoot, so they are asked for well under what is accepted. */
export const TOKENS_PER_WORD_ASKED = 3;
/** Reasoning counts against the output allowance, and some models cannot turn it off. */
const REASONING_TOKENS = 8000;
/** A streamed reply is stopped after this many characters for each token allowed. That leaves room for reasoning. */
const MAX_CHARS_PER_TOKEN = 40;
const USUAL_CHARS_PER_TOKEN = 4;

/** A call that is not streamed shows no progress, so it may take this many times `stallMs`. */
const UNSTREAMED_STALLS = 5;

/** After an overflow, the next prompt must be clearly smaller. */
const RETRY_SHARE = 0.6;

class OverBudgetError extends CompactionError {
  constructor() {
    super("summary-failed", summaryFailed(OVER_BUDGET).message);
  }
}

/** Summarizes passages in one call. If `maySplit` and they are too large for one call, resolves to `undefined`. */
export async function summarizeOnce(
  session: SummarySession,
  material: Material,
  spec: SummarySpec,
  { maySplit, signal, refusal }: { maySplit: boolean; signal: AbortSignal; refusal?: CapRefusal },
): Promise<string | undefined> {
  signal.throwIfAborted();
  const { summarizer, settings, lessons, subject, log } = session;
  const { passages, request } = material;
  const { adaptations } = summarizer;
  const cap = Math.min(summarizer.maxOutput, adaptations?.outputCap(refusal) ?? Infinity);
  const learned = lessons.limits(subject);
  const window = Math.min(summarizer.window, learned.window ?? Infinity);
  const maxTokens = Math.floor(Math.min(spec.maxTokens, cap, window / 4));
  const words = Math.min(spec.maxWords, Math.ceil(maxTokens / TOKENS_PER_WORD_ASKED));
  const prompt = renderPrompt({
    passages: request ? [request, ...passages] : passages,
    words,
    instructions: spec.instructions,
    prompt: settings.prompt,
    redact: settings.redact,
  });

  const size = estimateTokens(prompt);
  const fits = summarizer.ratio * size + maxTokens <= window;
  if (maySplit && (!fits || size >= RETRY_SHARE * (learned.rejectedEstimate ?? Infinity))) return undefined;
  if (!fits && summarizer.isWindowKnown)
    throw summaryFailed("the prompt does not fit the summarizer's window");

  const room = Math.min(maxTokens + REASONING_TOKENS, cap, window - summarizer.ratio * size);
  const maxOutput = Math.max(maxTokens, Math.floor(room));
  try {
    const summary = await session.limit(signal, () =>
      callSummarizer(session, { prompt, maxTokens, maxOutput, signal }),
    );
    lessons.accepted(subject, acceptedSizes({ estimate: size, live: size }, undefined), false);
    if (refusal) adaptations?.rememberCap(refusal);
    return summary;
  } catch (error) {
    signal.throwIfAborted();
    const joined =
      error instanceof OverBudgetError ? joinSummaries(passages, maxTokens, 2 * words) : undefined;
    if (joined) {
      log.warn(
        "summary-shortened",
        "A merge of summaries was over its budget, so its parts were shortened instead.",
      );
      return joined;
    }
    if (isCompactionError(error, "summary-failed")) {
      // A remembered cap may be false, and the reason why this reply was cut off.
      adaptations?.forgetCap();
      throw error;
    }
    const isCapRefused = summarizer.classify(error).kind === "output-limit";
    const next = isCapRefused ? adaptations?.refusalOf(error, maxOutput, refusal) : undefined;
    // The prompt is written again, so that it asks for no more words than the lower cap allows.
    if (next) return summarizeOnce(session, material, spec, { maySplit, signal, refusal: next });
    learnOrThrow(session, error, size, maySplit);
    return undefined;
  }
}

/** Resolves to a checked summary, or rejects with whatever the summarizer threw. */
export async function callSummarizer(
  { summarizer, settings: { stallMs, redact }, log, context }: SummarySession,
  request: { prompt: string; maxTokens: number; maxOutput: number; signal: AbortSignal; view?: object },
): Promise<string> {
  const { prompt, maxTokens } = request;
  const { adaptations, classify } = summarizer;
  let waitMs = stallMs;
  let reprieve: ReturnType<typeof setInterval> | undefined;
  const stalled = (): Error => summaryFailed(`no text arrived for ${waitMs} ms`);
  let streamed = "";
  let nextCheck = USUAL_CHARS_PER_TOKEN * maxTokens;
  const startedAt = Date.now();
  const endCall = (usage: SummaryReply["usage"]): void =>
    log.endCall({ model: summarizer.model, startedAt, durationMs: Date.now() - startedAt, usage });
  const answer = await withWatchdog(request.signal, { stallMs, stalled }, async ({ signal, touch, stop }) => {
    log.startCall();
    const onText = (text: string): void => {
      if (signal.aborted || !text) return;
      touch();
      streamed += text;
      log.addText(text.length);
      if (streamed.length > MAX_CHARS_PER_TOKEN * maxTokens) stop(new OverBudgetError());
      if (!adaptations || streamed.length < nextCheck) return;
      // A small model that loops would go on through all the room that was left for reasoning.
      nextCheck = 1.5 * streamed.length;
      if (isLoop(streamed)) stop(summaryFailed("the summarizer repeated itself"));
    };
    const onAttempt = (isStreamed: boolean): void => {
      clearInterval(reprieve);
      touch();
      waitMs = isStreamed ? stallMs : UNSTREAMED_STALLS * stallMs;
      if (isStreamed) return;
      let touches = 2 * (UNSTREAMED_STALLS - 1);
      reprieve = setInterval(() => touches-- > 0 && touch(), stallMs / 2).unref();
    };
    if (adaptations) callContexts.set(signal, { adaptations, classify, warn: log.warn, onAttempt });
    return summarizer.call(
      { prompt, signal, maxTokens, onText, ...(context !== undefined && { context }) },
      request.maxOutput,
      request.view,
    );
  })
    .finally(() => clearInterval(reprieve))
    .catch((error: unknown) => {
      endCall(undefined);
      throw error;
    });

  const reply: Partial<SummaryReply> = typeof answer === "string" ? { text: answer } : (answer ?? {});
  const raw = asString(reply.text) ?? "";
  endCall(reply.usage ?? { inputTokens: estimateTokens(prompt), outputTokens: estimateTokens(raw) });
  const cleaned = cleanSummary(raw);
  const text = redact(adaptations ? withoutStrayEnds(cleaned) : cleaned);
  const fault = findFault({ text, stop: reply.stop }, maxTokens);
  if (fault) throw fault === OVER_BUDGET ? new OverBudgetError() : summaryFailed(fault);
  const derailment = findDerailment(text, prompt, adaptations !== undefined);
  if (derailment) throw summaryFailed(derailment);
  return adaptations ? withoutFiller(text) : text;
}

/** A merge that is too long would fail again in every later compaction, so its parts are shortened and joined. */
function joinSummaries(passages: readonly Passage[], maxTokens: number, target: number): string | undefined {
  const parts = passages.filter(({ from }) => from === SUMMARY_SPEAKER);
  if (parts.length < 2 || parts.every(({ tokens }) => tokens > maxTokens)) return undefined;
  const joined = parts.map(({ text }) => shortenText(text, target / parts.length)).join("\n\n");
  return estimateTokens(joined) <= maxTokens ? joined : undefined;
}

/** Learns from an overflow that splitting the passages can fix, and throws for any other error. */
function learnOrThrow(
  { summarizer: { classify }, lessons, subject }: SummarySession,
  error: unknown,
  size: number,
  maySplit: boolean,
): void {
  const { kind, limit, actual } = classify(error);
  // A gateway's cap on bytes is met by smaller pieces too.
  if (kind !== "overflow" && kind !== "too-large")
    throw summaryFailed(`the summarizer failed (${kind})`, error);
  if (!maySplit) {
    // Even the smallest piece was rejected, so the limits inferred from earlier splits are wrong.
    lessons.forget(subject);
    throw summaryFailed("the summarizer refused even a small piece as too long", error);
  }
  // An error's figures tell how far over the limit the prompt was.
  const share = limit && actual ? Math.min(1, Math.max((TOLERANCE * limit) / actual, 0.1)) : 1;
  lessons.refused(subject, { ...statedWindow(limit), rejectedEstimate: share * size });
}
