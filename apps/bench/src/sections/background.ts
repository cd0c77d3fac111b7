import { backgroundWork, createCompactor, isCompactionError } from "@contextfold/core";
import { StandIn } from "../policies/stand-in.ts";
import { figure, milliseconds, percent, table, times } from "../report/markdown.ts";
import { median, sum } from "../support/statistics.ts";
import { requestOf, type Transcript } from "../transcripts/transcript.ts";
import type { Finding, Setting, Target } from "./section.ts";

const CALL_MS = 2000;
const TURN_MS = 1000;

const METHOD = `The same replay, in real time. Each request follows the last after ${figure(TURN_MS)} ms, and the stand-in
summarizer takes ${figure(CALL_MS)} ms a call. The wait is the time that \`prepare\` takes when it replaces the head with a summary.
Tokens are the summarizer's input and output, including what was written ahead and never used.`;

interface Run {
  window: number;
  background: boolean;
  waits: number[];
  calls: number;
  tokens: number;
}

export async function measureBackground({ transcripts, windows }: Setting): Promise<Finding> {
  // All at once, since nearly all of the time is spent waiting.
  const pairs = await Promise.all(
    windows.map((window) => Promise.all([run(transcripts, window, false), run(transcripts, window, true)])),
  );
  const head = ["Window", "`background`", "Summaries", "Mean wait", "Median", "Longest", "Calls", "Tokens"];
  const rows = pairs
    .flat()
    .map(({ window, background, waits, calls, tokens }) => [
      window,
      String(background),
      waits.length,
      ...[mean(waits), median(waits), Math.max(...waits)].map(milliseconds),
      calls,
      tokens,
    ]);
  return {
    title: "Background summaries",
    blocks: [METHOD, table(head, rows, 2)],
    figures: pairs.flat(),
    targets: pairs.flatMap(([without, within]) =>
      without.waits.length > 0 ? targetOf(without, within) : [],
    ),
  };
}

function targetOf(without: Run, within: Run): Target {
  const share = mean(within.waits) / mean(without.waits);
  return {
    measure: `Mean wait with \`background\`, at ${figure(within.window)}`,
    mustReach: "under 10% of the wait without",
    measured: `${percent(share)}, for ${times(within.tokens / without.tokens)} the summarizer's tokens`,
    met: share < 0.1,
  };
}

async function run(transcripts: readonly Transcript[], window: number, background: boolean): Promise<Run> {
  const model = new StandIn();
  const waits: number[] = [];
  const converse = async (transcript: Transcript, index: number): Promise<void> => {
    const work = background ? backgroundWork() : undefined;
    const compactor = createCompactor({
      provider: transcript.format.provider(),
      window,
      background: work,
      summarizer: async ({ prompt }) => (await Promise.all([sleep(CALL_MS), model.summarize(prompt)]))[1],
    });
    // Spread over a turn, so that the conversations do not wait for each other's turn on the processor.
    await sleep((TURN_MS * index) / transcripts.length);
    for (const request of transcript.requests) {
      const start = performance.now();
      const prepared = await compactor.prepare(requestOf(transcript, request)).catch((error: unknown) => {
        if (!isCompactionError(error, "cannot-fit")) throw error;
      });
      if (prepared?.report.compaction?.strategy === "head-summarize") waits.push(performance.now() - start);
      await sleep(TURN_MS);
    }
    await work?.stop();
  };
  await Promise.all(transcripts.map(converse));
  return { window, background, waits, calls: model.calls, tokens: model.inputTokens + model.outputTokens };
}

function mean(values: readonly number[]): number {
  return sum(values, (value) => value) / values.length;
}

function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
