import { createCompactor } from "@contextfold/core";
import { prune, toModelMessages } from "../policies/ai-sdk.ts";
import type { Json } from "../support/json.ts";
import { liveBytes } from "../support/process.ts";
import { median, time } from "../support/statistics.ts";
import type { Format } from "../transcripts/formats/format.ts";
import { FORMATS } from "../transcripts/formats/index.ts";
import { Agent } from "../transcripts/generate.ts";
import type { Message } from "../transcripts/message.ts";
import { writeItems } from "../transcripts/transcript.ts";

/** Times are in milliseconds. */
export interface Speed {
  historyBytes: number;
  stringify: number;
  firstCall: number;
  retainedBytes: number;
  warmTurn: number;
  pruneMessages: number;
}

const WINDOW = 128_000;
const TURNS = 11;

/** The same history for each contender, as JSON, and the rounds that follow it. */
interface Material {
  items: string;
  modelMessages: string;
  rounds: Message[][];
}

function generate(format: Format, length: number): Material {
  const agent = new Agent(0);
  const messages: Message[] = [];
  const items: Json[] = [];
  while (items.length < length) {
    const round = agent.next(1);
    messages.push(...round);
    items.push(...writeItems(format, round));
  }
  return {
    items: JSON.stringify(items),
    modelMessages: JSON.stringify(toModelMessages(messages)),
    rounds: Array.from({ length: TURNS }, () => agent.next(1)),
  };
}

async function timeStringify(json: string): Promise<number> {
  const items: unknown = JSON.parse(json);
  await liveBytes();
  return time(() => JSON.stringify(items));
}

async function run(format: Format, material: Material): Promise<Speed> {
  const stringify = await timeStringify(material.items);

  const items: Json[] = JSON.parse(material.items);
  const modelMessages = JSON.parse(material.modelMessages);
  const before = await liveBytes();
  const compactor = createCompactor({ provider: format.provider(), window: WINDOW, summarizer: false });
  let hasCompacted = false;
  const prepare = async (): Promise<void> => {
    hasCompacted = (await compactor.prepare({ [format.list]: items })).report.compacted;
  };
  const firstCall = await time(prepare);
  if (!hasCompacted) throw new Error("The first call did not compact.");
  const retainedBytes = (await liveBytes()) - before;

  const turns: number[] = [];
  const prunes: number[] = [];
  for (const round of material.rounds) {
    items.push(...writeItems(format, round));
    modelMessages.push(...toModelMessages(round));
    const turn = await time(prepare);
    if (!hasCompacted) turns.push(turn);
    prunes.push(await time(() => prune(modelMessages)));
  }
  if (turns.length < TURNS / 2) throw new Error("Most turns compacted, and so were not warm.");
  const historyBytes = material.items.length;
  return {
    historyBytes,
    stringify,
    firstCall,
    retainedBytes,
    warmTurn: median(turns),
    pruneMessages: median(prunes),
  };
}

const [name, length, count] = process.argv.slice(2);
const format = FORMATS.find((format) => format.name === name);
if (!format) throw new Error("Usage: speed.ts FORMAT ITEMS RUNS");

const material = generate(format, Number(length));
const runs = [await run(format, material)];

// A server always has some conversation open. With none, each forced collection would discard the compiled code.
const warmUp = generate(format, 1000);
const open = { [format.list]: JSON.parse(warmUp.items) };
const server = createCompactor({ provider: format.provider(), window: WINDOW });
await server.prepare(open);
// Otherwise a short history would pay for compiling the code, and the growth would look better than it is.
for (let index = 0; index < 10; index++) await run(format, warmUp);

while (runs.length <= Number(count)) {
  runs.push(await run(format, material));
  await server.prepare(open);
}
console.log(JSON.stringify(runs));
