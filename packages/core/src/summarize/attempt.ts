import { isCompactionError } from "../errors.ts";
import { estimateTokens } from "../measure/estimate.ts";
import { shorten } from "../plan/shorten.ts";
import type { Job } from "../run/job.ts";
import { statedWindow } from "../send/lessons.ts";
import { ask, isOverBudget, summaryFailed } from "./ask.ts";
import { NOTES, type Passage } from "./passages.ts";
import { renderPrompt } from "./render.ts";
import type { Summarizer } from "./summarizer.ts";

/** What is asked of one summary. */
export interface Ask {
  maxTokens: number;
  maxWords: number;
  instructions?: string | undefined;
}

export interface Piece extends Ask {
  passages: readonly Passage[];
  /** Whether the passages can be halved if they are too much. */
  maySplit: boolean;
  signal: AbortSignal;
}

/** Models overshoot, so they are asked for well under what is accepted. */
const TOKENS_PER_WORD_ASKED = 3;
/** Reasoning counts against the output allowance, and some models cannot turn it off. */
const REASONING_TOKENS = 8000;

/** Summarizes passages in one call. Resolves to `undefined` if they are too much for one. */
export async function attempt<Request, Item>(
  job: Job<Request, Item>,
  summarizer: Summarizer,
  request: Piece,
): Promise<string | undefined> {
  const { passages, maySplit, signal } = request;
  signal.throwIfAborted();
  const { models, settings } = job.kernel;
  const lessons = models.lessons(summarizer.id);
  const window = Math.min(summarizer.window, lessons.window ?? Infinity);
  const maxTokens = Math.floor(Math.min(request.maxTokens, summarizer.maxOutput, window / 4));
  const words = Math.min(request.maxWords, Math.ceil(maxTokens / TOKENS_PER_WORD_ASKED));
  const prompt = renderPrompt({
    ...request,
    words,
    task: settings.summary.prompt,
    redact: settings.summary.redact,
  });

  const size = estimateTokens(prompt);
  const fits = summarizer.ratio * size + maxTokens <= window;
  if (maySplit && (!fits || size >= (lessons.refusedEstimate ?? Infinity))) return undefined;
  if (!fits && summarizer.isWindowKnown)
    throw summaryFailed("the prompt does not fit the summarizer's window");

  const room = Math.min(maxTokens + REASONING_TOKENS, summarizer.maxOutput, window - summarizer.ratio * size);
  const maxOutput = Math.max(maxTokens, Math.floor(room));
  try {
    return await ask(job, summarizer, { prompt, maxTokens, maxOutput, signal });
  } catch (error) {
    signal.throwIfAborted();
    const joined = isOverBudget(error) ? joinNotes(passages, maxTokens, 2 * words) : undefined;
    if (joined) {
      job.account.warn(
        "summary-shortened",
        "A merge of summaries was over its budget, so its parts were shortened instead.",
      );
      return joined;
    }
    if (isCompactionError(error, "summary-failed")) throw error;
    return learnFromFailure(job, summarizer, { error, size, maySplit });
  }
}

/** A merge that will not come out short enough would fail again in every later compaction, though its parts are sound. */
function joinNotes(passages: readonly Passage[], maxTokens: number, target: number): string | undefined {
  const notes = passages.filter(({ from }) => from === NOTES);
  if (notes.length < 2 || notes.every(({ tokens }) => tokens > maxTokens)) return undefined;
  const joined = notes.map(({ text }) => shorten(text, target / notes.length)).join("\n\n");
  return estimateTokens(joined) <= maxTokens ? joined : undefined;
}

/** Returns only if the error is an overflow that a split can answer. */
function learnFromFailure<Request, Item>(
  { kernel: { models } }: Job<Request, Item>,
  { id, classify }: Summarizer,
  { error, size, maySplit }: { error: unknown; size: number; maySplit: boolean },
): undefined {
  const { kind, limit, actual } = classify(error);
  if (kind !== "overflow") throw summaryFailed(`the summarizer failed (${kind})`, error);
  if (!maySplit) {
    // Size was not the trouble, so nothing learned on the way down is true.
    models.learn(id, { window: undefined, refusedEstimate: undefined });
    throw summaryFailed("the summarizer refused even a small piece as too long", error);
  }
  // The next try must be clearly smaller, whatever the error says.
  const share = limit && actual ? 0.75 * Math.min(1, Math.max(limit / actual, 0.1)) : 0.6;
  const known = models.lessons(id);
  models.learn(id, {
    ...statedWindow(limit, known),
    refusedEstimate: Math.min(share * size, known.refusedEstimate ?? Infinity),
  });
  return undefined;
}
