// Asks the conversation's own model for the summary, at the end of the view that the provider has cached. That costs a
// fraction of reading the originals, but the model sees only the view: stubs in place of old results, and the last summary.

import { withoutCitations } from "../history/citations.ts";
import { itemsOf } from "../history/entry.ts";
import { tokensOf } from "../history/tokens.ts";
import { type PromptCache, previousEnd } from "../measure/prompt-cache.ts";
import type { ViewState } from "../measure/views.ts";
import { estimateTokens } from "../tokens/estimate.ts";
import { wordsWithin } from "./lengths.ts";
import { renderViewPrompt } from "./prompt.ts";
import { callSummarizer, type SummarySession } from "./summarizer.ts";

export interface WarmTask {
  before: ViewState;
  /** Where the head ends. */
  cut: number;
  budget: number;
  instructions: string | undefined;
}

/** Room for the model's reasoning, if the window has it. */
const REASONING_TOKENS = 8000;

/** Resolves to `undefined`, with no call made, if the view leaves no room for the summary. */
export async function summarizeView(
  session: SummarySession,
  cache: PromptCache,
  { before, cut, budget, instructions }: WarmTask,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { history, view, capacity, ratio } = before;
  const { format } = history.reader;
  // What came after the last request is not cached, and is left out unless the cut removes it.
  const entries = cut <= previousEnd(history) ? view.entries.slice(0, previousEnd(view)) : view.entries;
  const prompt = renderViewPrompt({
    prompt: session.settings.prompt,
    words: wordsWithin(budget),
    instructions,
  });
  const size = view.tokens + ratio * (tokensOf(entries) - tokensOf(view.entries) + estimateTokens(prompt));
  const maxOutput = Math.floor(
    Math.min(budget + REASONING_TOKENS, session.summarizer.maxOutput, capacity.window - 1.05 * size),
  );
  if (entries.length === 0 || maxOutput < budget || size > capacity.ceiling + budget) return undefined;

  const cached = cache.markEnd(format.write(history.request, itemsOf(entries)), history);
  let request = format.write(cached, [...format.read(cached).items, format.message("user", prompt)]);
  request = format.limitMarkers?.(request) ?? request;
  // The caller's limit is known to be accepted, so it is raised no further than the summary needs.
  const { maxOutput: asked } = history.envelope;
  const limit = Math.min(Math.max(asked ?? 0, budget), Math.floor(capacity.window - size));
  if (asked !== undefined && limit !== asked) request = format.limitOutput(request, limit);
  const call = { prompt, view: request, maxTokens: budget, maxOutput, signal };
  // The view does not show the items' numbers, so a citation could only be a guess.
  return withoutCitations(await session.limit(signal, () => callSummarizer(session, call)));
}
