import { createCompactor } from "@contextfold/core";
import type { Json } from "../support/json.ts";
import { liveBytes } from "../support/process.ts";
import { median, time } from "../support/statistics.ts";
import { anthropicFormat as format } from "../transcripts/formats/anthropic.ts";
import { Agent } from "../transcripts/generate.ts";
import { writeItems } from "../transcripts/transcript.ts";

/** Times are in milliseconds. */
export interface QuerySpeed {
  historyBytes: number;
  firstQuery: number;
  indexBytes: number;
  warmQuery: number;
  warmTurn: number;
}

const TURNS = 21;
const QUERY_WORDS = 6;

const agent = new Agent(0);
const generated: Json[] = [];
while (generated.length < Number(process.argv[2])) generated.push(...writeItems(format, agent.next(1)));
const json = JSON.stringify(generated);
const request: { messages: Json[] } = { messages: JSON.parse(json) };

// Words of the history in an order that it lacks: they match many passages, and no exact match ends the search early.
const words = [...new Set(json.slice(0, 200_000).match(/\b[a-z]{5,}\b/g))];
const queryOf = (turn: number): string =>
  Array.from({ length: QUERY_WORDS }, (_, index) => words[(31 * turn + 7 * index) % words.length]).join(" ");

const compactor = createCompactor({ provider: format.provider(), window: 128_000, summarizer: false });
await compactor.prepare(request);
const before = await liveBytes();
const firstQuery = await time(() => compactor.recall(request, { query: queryOf(0) }));
const indexBytes = (await liveBytes()) - before;

const turns: number[] = [];
const queries: number[] = [];
for (let turn = 1; turn <= TURNS; turn++) {
  request.messages.push(...writeItems(format, agent.next(1)));
  turns.push(await time(() => compactor.prepare(request)));
  queries.push(await time(() => compactor.recall(request, { query: queryOf(turn) })));
}
const speed: QuerySpeed = {
  historyBytes: json.length,
  firstQuery,
  indexBytes,
  warmQuery: median(queries),
  warmTurn: median(turns),
};
console.log(JSON.stringify(speed));
