import { exactCounter, trim } from "../policies/langchain.ts";
import { toLangChain } from "../policies/langchain-messages.ts";
import { median, time } from "../support/statistics.ts";
import { Agent } from "../transcripts/generate.ts";

const [length, count] = process.argv.slice(2).map(Number);
const messages = new Agent(0).next(length ?? 0).map(toLangChain);
// Fills the cache of counts, so that the tokenizer is not what is timed.
exactCounter(messages);

const runs: number[] = [];
while (runs.length < (count ?? 0)) runs.push(await time(() => trim(messages, { maxTokens: 0.8 * 128_000 })));
console.log(JSON.stringify(median(runs)));
