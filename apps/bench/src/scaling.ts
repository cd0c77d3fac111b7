import { type AnthropicMessage, anthropic } from "@contextfold/anthropic";
import { createCompactor } from "@contextfold/core";
import { agentHistory, toolRound } from "./history.ts";
import { percentile, rounded } from "./statistics.ts";

const RUNS = 5;
const WARM_TURNS = 10;

type Timings = Record<"JSON.stringify" | "first call, compacting" | "warm turn", number>;

export async function measureScaling(lengths: readonly number[]): Promise<object[]> {
  const rows: object[] = [];
  for (const items of lengths) {
    const text = JSON.stringify(agentHistory(items));
    const runs: Timings[] = [];
    for (let run = 0; run < RUNS; run++) runs.push(await timeConversation(JSON.parse(text)));
    const median = (name: keyof Timings): [string, number] => [
      name,
      rounded(
        percentile(
          runs.map((run) => run[name]),
          0.5,
        ),
      ),
    ];
    const medians = [median("JSON.stringify"), median("first call, compacting"), median("warm turn")];
    rows.push({ items, MB: rounded(text.length / 1e6), ...Object.fromEntries(medians) });
  }
  return rows;
}

async function timeConversation(messages: AnthropicMessage[]): Promise<Timings> {
  const compactor = createCompactor({ provider: anthropic(), window: 128_000 });
  const prepare = async (shouldCompact: boolean): Promise<void> => {
    const { report } = await compactor.prepare({ messages });
    if (report.compacted !== shouldCompact) throw new Error("The benchmark is not measuring what it says.");
  };

  const stringify = await time(() => JSON.stringify(messages));
  const first = await time(() => prepare(true));
  const turns: number[] = [];
  for (let turn = 0; turn < WARM_TURNS; turn++) {
    messages.push(...toolRound(messages.length));
    turns.push(await time(() => prepare(false)));
  }
  return {
    "JSON.stringify": stringify,
    "first call, compacting": first,
    "warm turn": percentile(turns, 0.5),
  };
}

async function time(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
