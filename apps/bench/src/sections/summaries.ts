import { costOf } from "../judge/tally.ts";
import { foldingWithSummaries } from "../policies/contextfold.ts";
import { summarizing } from "../policies/langchain.ts";
import { StandIn } from "../policies/stand-in.ts";
import { millions, table } from "../report/markdown.ts";
import { replay } from "./replay.ts";
import type { Finding, Setting } from "./section.ts";

const METHOD = `The same replay, with a stand-in summarizer that always writes about 500 tokens. By default LangChain shows its
summarizer only the last 4,000 tokens of what it removes.`;

const POLICIES = [foldingWithSummaries, summarizing, (model: StandIn) => summarizing(model, 0.3)];

export async function measureSummaries({ transcripts, windows }: Setting): Promise<Finding> {
  const figures = [];
  for (const window of windows) {
    for (const policyWith of POLICIES) {
      const model = new StandIn();
      const { policy, all } = await replay(policyWith(model), transcripts, window);
      const { calls, inputTokens, outputTokens } = model;
      figures.push({ policy, window, calls, inputTokens, outputTokens, all });
    }
  }
  const head = ["Policy", "Window", "Calls", "Input tokens", "Output tokens", "Cost of the requests"];
  const rows = figures.map(({ policy, window, calls, inputTokens, outputTokens, all }) => [
    policy,
    window,
    calls,
    inputTokens,
    outputTokens,
    millions(costOf(all)),
  ]);
  return { title: "Summarizer", blocks: [METHOD, table(head, rows)], figures };
}
