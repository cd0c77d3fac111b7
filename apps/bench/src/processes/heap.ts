import { createCompactor } from "@contextfold/core";
import { countingProvider } from "../policies/contextfold.ts";
import { liveBytes } from "../support/process.ts";
import { anthropicFormat } from "../transcripts/formats/anthropic.ts";
import { Agent } from "../transcripts/generate.ts";
import { writeItems } from "../transcripts/transcript.ts";

export interface Heap {
  conversations: number;
  /** Of all the histories so far. */
  historyBytes: number;
  retainedBytes: number;
}

const [window, ...stops] = process.argv.slice(2).map(Number);
const compactor = createCompactor({ provider: countingProvider(anthropicFormat), window, summarizer: false });

/** Lets a new conversation grow until it is compacted, and returns its size. */
async function converse(seed: number): Promise<number> {
  const agent = new Agent(seed);
  const messages = writeItems(anthropicFormat, agent.next(20));
  for (;;) {
    const json = JSON.stringify({ messages });
    const prepared = await compactor.prepare(JSON.parse(json));
    compactor.observe(prepared, { reply: prepared.report.tokens });
    if (prepared.report.compacted) return json.length;
    messages.push(...writeItems(anthropicFormat, agent.next(10)));
  }
}

const before = await liveBytes();
const readings: Heap[] = [];
let conversations = 0;
let historyBytes = 0;
for (const stop of stops) {
  while (conversations < stop) historyBytes += await converse(conversations++);
  readings.push({ conversations, historyBytes, retainedBytes: (await liveBytes()) - before });
}
console.log(JSON.stringify(readings));
