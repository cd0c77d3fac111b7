import { createCompactor, isCompactionError } from "@contextfold/core";
import { expectationsOf } from "../judge/expectations.ts";
import { readableText } from "../judge/literals.ts";
import { countTokens } from "../judge/tokens.ts";
import { figure, table } from "../report/markdown.ts";
import { median, sum } from "../support/statistics.ts";
import { requestOf, type Transcript, toTranscript } from "../transcripts/transcript.ts";
import type { Finding, Setting } from "./section.ts";

const METHOD = `The same replay. For each needed literal that a view misses, the recall tool is asked once, with the literal as its
query. It counts as found if the first page shows it in a match. Pages are counted in o200k tokens.`;

interface Search {
  isFound: boolean;
  tokens: number;
}

export async function measureRecall({ transcripts, windows }: Setting): Promise<Finding> {
  const figures = [];
  for (const window of windows) {
    const searches: Search[] = [];
    for (const transcript of transcripts) searches.push(...(await searchesIn(transcript, window)));
    const sizes = searches.map(({ tokens }) => tokens);
    figures.push({
      window,
      missed: searches.length,
      found: searches.filter(({ isFound }) => isFound).length,
      medianTokens: median(sizes),
      largestTokens: Math.max(...sizes),
    });
  }
  const head = ["Window", "Missed by the view", "Found by one search", "Median page", "Largest page"];
  const [missed, found] = [sum(figures, ({ missed }) => missed), sum(figures, ({ found }) => found)];
  const target = {
    measure: "Missed literals that one search finds",
    mustReach: "all",
    measured: `${figure(found)} of ${figure(missed)}`,
    met: found === missed,
  };
  return {
    title: "Recall",
    blocks: [METHOD, table(head, figures.map(Object.values))],
    figures,
    targets: missed > 0 ? [target] : [],
  };
}

async function searchesIn(transcript: Transcript, window: number): Promise<Search[]> {
  const { format } = transcript;
  const compactor = createCompactor({ provider: format.provider(), window });
  const searches: Search[] = [];
  for (const { request, needed } of expectationsOf(transcript)) {
    const history = requestOf(transcript, request);
    const prepared = await compactor.prepare(history).catch((error: unknown) => {
      if (!isCompactionError(error, "cannot-fit")) throw error;
    });
    if (!prepared?.report.checkpoint || needed.length === 0) continue;
    const view = toTranscript("view", format, prepared.request).messages.map(readableText).join("\n");
    for (const query of needed.filter((literal) => !view.includes(literal))) {
      const page = await compactor.recall(history, { query });
      const matches = page.split(/\n§ .*\n/).slice(1);
      searches.push({ isFound: matches.some((match) => match.includes(query)), tokens: countTokens(page) });
    }
  }
  return searches;
}
