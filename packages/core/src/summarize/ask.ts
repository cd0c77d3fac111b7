import { classifyWith } from "../classify/classify.ts";
import type { SummaryReply } from "../contracts/summarizer.ts";
import { CompactionError } from "../errors.ts";
import { estimateTokens } from "../measure/estimate.ts";
import type { Job } from "../run/job.ts";
import { withWatchdog } from "../support/abort.ts";
import { asString } from "../support/values.ts";
import { cleanSummary, faultOf, OVER_BUDGET } from "./check.ts";
import type { Summarizer } from "./summarizer.ts";

/** Characters streamed for each token allowed, leaving room for reasoning, before a reply counts as endless. */
const RAMBLING = 40;

export function summaryFailed(reason: string, cause?: unknown): CompactionError {
  return new CompactionError(
    "summary-failed",
    `No summary: ${reason}.`,
    cause === undefined ? {} : { cause },
  );
}

/** Only our own wording goes into reports: what others throw may quote the conversation or a key. */
export function asFailure<Request, Item>({ kernel }: Job<Request, Item>, cause: unknown): CompactionError {
  if (cause instanceof CompactionError && cause.code === "summary-failed") return cause;
  const { kind } = classifyWith(kernel.provider, kernel.settings.errorPatterns, cause);
  return summaryFailed(`the strategy threw an error (${kind})`, cause);
}

export function isOverBudget(error: unknown): boolean {
  return error instanceof CompactionError && error.message.includes(OVER_BUDGET);
}

/** One call to the summarizer. Resolves to a checked summary, and rejects with whatever the summarizer threw. */
export async function ask<Request, Item>(
  { kernel, account }: Job<Request, Item>,
  summarizer: Summarizer,
  request: { prompt: string; maxTokens: number; maxOutput: number; signal: AbortSignal },
): Promise<string> {
  const { prompt, maxTokens } = request;
  const { stallMs, redact } = kernel.settings.summary;
  const stalled = (): Error => summaryFailed(`no text arrived for ${stallMs} ms`);
  let streamed = 0;

  const answer = await withWatchdog(request.signal, { stallMs, stalled }, async ({ signal, touch, stop }) => {
    account.startCall();
    const onText = (text: string): void => {
      if (signal.aborted || !text) return;
      touch();
      streamed += text.length;
      account.addText(text.length);
      if (streamed > RAMBLING * maxTokens) stop(summaryFailed(OVER_BUDGET));
    };
    return summarizer.call({ prompt, signal, maxTokens, onText }, request.maxOutput);
  });

  const reply: Partial<SummaryReply> = typeof answer === "string" ? { text: answer } : (answer ?? {});
  const raw = asString(reply.text) ?? "";
  account.endCall(reply.usage ?? { inputTokens: estimateTokens(prompt), outputTokens: estimateTokens(raw) });
  const text = redact(cleanSummary(raw));
  const fault = faultOf({ text, stop: reply.stop }, maxTokens);
  if (fault) throw summaryFailed(fault);
  return text;
}
