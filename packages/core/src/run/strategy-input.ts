import type { HeadRound, StrategyInput } from "../contracts/strategy.ts";
import { estimateTokens } from "../measure/estimate.ts";
import { itemsOf } from "../read/entry.ts";
import type { Round } from "../read/rounds.ts";
import { listActivity } from "../record/activity.ts";
import { passagesOf } from "../summarize/passages.ts";
import { renderPassages } from "../summarize/render.ts";
import { summarize } from "../summarize/summarize.ts";
import { hasSummarizer } from "../summarize/summarizer.ts";
import { at } from "../support/values.ts";
import { type Head, headRounds, type Pass } from "./head.ts";
import type { Job } from "./job.ts";
import { compactNatively } from "./native.ts";

/** What a strategy is given: the head, and the means at hand to replace it. */
export function inputFor<Request, Item>(
  job: Job<Request, Item>,
  pass: Pass,
  head: Head,
): StrategyInput<Item> {
  const { kernel, outline, instructions } = job;
  const { native } = kernel.provider;
  const { cut } = head.layout;
  const { chunkTokens, redact } = kernel.settings.summary;
  const toHeadRound = (round: Round): HeadRound<Item> => ({
    index: round.start,
    items: itemsOf(outline.entries.slice(round.start, round.end)),
    get text() {
      return renderPassages(passagesOf(outline, round, chunkTokens), redact);
    },
  });

  let rounds: HeadRound<Item>[] | undefined;

  return {
    // On demand, since a strategy without a model never looks.
    get rounds() {
      rounds ??= headRounds(outline, cut).map(toHeadRound);
      return rounds;
    },
    budget: pass.budget.summary,
    trigger: job.trigger,
    instructions,
    signal: job.signal,
    summarize: hasSummarizer(job) ? (chosen) => summarizeHead(job, pass, head, chosen) : undefined,
    compactNatively:
      native && job.refusal !== "native" && native.accepts?.(job.history.request) !== false
        ? () => compactNatively(job, native, { current: pass.layout, cut, budget: pass.budget })
        : undefined,
  };
}

async function summarizeHead<Request, Item>(
  job: Job<Request, Item>,
  { budget }: Pass,
  head: Head,
  chosen: readonly HeadRound<unknown>[],
): Promise<string> {
  const rounds = chosen.map(({ index }) => at(job.outline.roundOf, index));
  const task = { rounds, earlierCuts: head.layout.summarizedCuts };
  const { forecast } = head;
  if (forecast) {
    const summary = await summarize(job, {
      ...task,
      budget: forecast.budget,
      activity: () => forecast.activity,
    });
    if (estimateTokens(summary) <= budget.summary) return summary;
  }
  const { redact } = job.kernel.settings.summary;
  return summarize(job, {
    ...task,
    budget: budget.summary,
    activity: (tokens) => listActivity(head, tokens, redact),
  });
}
