import { countTokens } from "../judge/tokens.ts";
import type { QuerySpeed } from "../processes/recall.ts";
import { type Chat, type ChatSet, readChatSets } from "../questions/chats.ts";
import { autoRecaller, SEARCHERS, type Searcher } from "../questions/searchers.ts";
import { mebibytes, milliseconds, percent, table, times } from "../report/markdown.ts";
import { runInProcess } from "../support/process.ts";
import { sum } from "../support/statistics.ts";
import type { Finding, Target } from "./section.ts";

const METHOD = `Each question is the query of one search of its whole chat. It counts if the first page quotes a turn that was labelled
as its answer, and, in a meeting, at least ten words of it. MiniSearch indexes the same turns, and fills a page of the same limit
under the same headings. The mean page, in o200k tokens, is in brackets.`;

const AUTO_METHOD = `With \`autoRecall\`, the question is the user's next message, and the chat is compacted with no summarizer. It counts if the
added passages quote a labelled turn as above, or if the rest of the view holds one whole. The last column is for small talk
that has nothing to do with the chat.`;

const SPEED_METHOD = `A generated agent's history, compacted at a window of 128,000. Each turn adds a round and asks a new query of six of
the history's words. The first query builds the index. The other times are medians.`;

const LENGTHS = [1000, 10_000, 100_000];
const COMPARED_LENGTH = 10_000;
const MOST_TURNS = 5;
const WINDOWS = [8000, 32_000];
/** The labelled passages of a meeting are long, and a mere "Yeah" from one answers nothing. */
const LEAST_WORDS = 10;

export interface Row {
  chats: string;
  isMeetings: boolean;
  window: number;
  questions: number;
  /** In the order of `SEARCHERS`. */
  results: { searcher: string; answered: number; meanTokens: number }[];
  /** How many questions the view answers by itself, and with the added passages. */
  auto: { alone: number; answered: number; meanTokens: number; needlessShare: number };
}

export async function measureQuestions(): Promise<Finding> {
  const sets = readChatSets(process.env.CONTEXTFOLD_DATA);
  const rows: Row[] = [];
  for (const window of WINDOWS) for (const set of sets) rows.push(await askAll(set, window));
  const cells = rows.map(({ chats, window, questions, results }) => [
    chats,
    window,
    questions,
    ...results.map(
      ({ answered, meanTokens }) => `${percent(answered / questions)} (${Math.round(meanTokens)})`,
    ),
  ]);
  const autoCells = rows.map(({ chats, window, questions, auto }) => [
    chats,
    window,
    percent(auto.alone / questions),
    `${percent(auto.answered / questions)} (${Math.round(auto.meanTokens)})`,
    percent(auto.needlessShare),
  ]);
  const speeds = [];
  for (const items of LENGTHS) speeds.push({ items, ...(await runInProcess<QuerySpeed>("recall", items)) });
  const speedCells = speeds.map((speed) => [
    speed.items,
    mebibytes(speed.historyBytes),
    milliseconds(speed.firstQuery),
    mebibytes(speed.indexBytes),
    milliseconds(speed.warmQuery),
    milliseconds(speed.warmTurn),
    times(speed.warmQuery / speed.warmTurn),
  ]);
  return {
    title: "Questions",
    blocks: [
      METHOD,
      table(["Chats", "Window", "Questions", ...Object.keys(SEARCHERS)], cells),
      AUTO_METHOD,
      table(
        ["Chats", "Window", "The view alone", "With `autoRecall`", "Unrelated messages given passages"],
        autoCells,
      ),
      SPEED_METHOD,
      table(["Items", "Size", "First query", "Index", "Warm query", "Warm turn", "Ratio"], speedCells, 0),
    ],
    figures: [...rows, ...speeds],
    targets: [
      ...WINDOWS.flatMap((window) => targetOf(rows.filter((row) => row.isMeetings && row.window === window))),
      ...speeds.filter(({ items }) => items === COMPARED_LENGTH).map(speedTarget),
    ],
  };
}

function speedTarget({ warmQuery, warmTurn }: QuerySpeed): Target {
  return {
    measure: "A warm query at 10,000 items against a warm turn",
    measured: times(warmQuery / warmTurn),
    mustReach: `${MOST_TURNS}×`,
    met: warmQuery <= MOST_TURNS * warmTurn,
  };
}

export async function askAll({ name, chats, isMeetings, unrelated }: ChatSet, window: number): Promise<Row> {
  const questions = sum(chats, (chat) => chat.questions.length);
  const results = [];
  for (const [searcher, search] of Object.entries(SEARCHERS)) {
    const { answered, tokens } = await ask(search, chats, window, isMeetings ? LEAST_WORDS : 1);
    results.push({ searcher, answered, meanTokens: tokens / questions });
  }
  const auto = await askAsMessages(chats, unrelated, window, isMeetings ? LEAST_WORDS : 1);
  return { chats: name, isMeetings, window, questions, results, auto };
}

async function askAsMessages(
  chats: readonly Chat[],
  unrelated: readonly string[],
  window: number,
  leastWords: number,
): Promise<Row["auto"]> {
  const total = { alone: 0, answered: 0, tokens: 0, needless: 0 };
  for (const { turns, questions } of chats) {
    const send = autoRecaller(turns, window);
    for (const { text, answers } of questions) {
      const { passages, rest } = await send(text);
      const isShown = turns.some(
        (turn, index) => answers.has(index) && countWords(turn) >= leastWords && rest.includes(turn),
      );
      total.tokens += countTokens(passages);
      if (isShown) total.alone++;
      if (isShown || quotedTurns(passages, leastWords).some((turn) => answers.has(turn))) total.answered++;
    }
    for (const message of unrelated) if ((await send(message)).passages) total.needless++;
  }
  return {
    alone: total.alone,
    answered: total.answered,
    meanTokens: total.tokens / sum(chats, ({ questions }) => questions.length),
    needlessShare: total.needless / (chats.length * unrelated.length),
  };
}

async function ask(searcher: Searcher, chats: readonly Chat[], window: number, leastWords: number) {
  const total = { answered: 0, tokens: 0 };
  for (const { turns, questions } of chats) {
    const search = searcher(turns, window);
    for (const { text, answers } of questions) {
      const page = await search(text);
      total.tokens += countTokens(page);
      if (quotedTurns(page, leastWords).some((turn) => answers.has(turn))) total.answered++;
    }
  }
  return total;
}

/** A meeting's notes, such as `{vocalsound}`, are not words. */
function countWords(text: string): number {
  return text.replace(/\{\w+\}/g, "").match(/[\w']+/g)?.length ?? 0;
}

/** The turns of which a page quotes enough words. */
export function quotedTurns(page: string, leastWords: number): number[] {
  return page
    .split("\n§ #")
    .slice(1)
    .filter((section) => countWords(section.replace(/^.*|<\/recalled-passages>$/g, "")) >= leastWords)
    .map((section) => Number.parseInt(section, 10));
}

export function targetOf(rows: readonly Row[]): Target[] {
  const [first] = rows;
  if (!first) return [];
  const questions = sum(rows, (row) => row.questions);
  const [ours = 0, ...peers] = first.results.map(
    (_, column) => sum(rows, ({ results }) => results[column]?.answered ?? 0) / questions,
  );
  const best = Math.max(...peers);
  const auto = sum(rows, (row) => row.auto.answered) / questions;
  return [
    {
      measure: `Questions about meetings answered on the first page, against the better MiniSearch, window ${first.window}`,
      measured: percent(ours),
      mustReach: percent(best),
      met: ours >= best,
      aim: { text: percent(1.1 * best), met: ours >= 1.1 * best },
    },
    {
      measure: `The same with \`autoRecall\`, window ${first.window}`,
      measured: percent(auto),
      mustReach: percent(0.9 * best),
      met: auto >= 0.9 * best,
    },
  ];
}
