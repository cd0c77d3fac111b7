import { calcPrice } from "@pydantic/genai-prices";
import { judge } from "../judge/judge.ts";
import { missedShare, type Tally, total } from "../judge/tally.ts";
import { messageTokens } from "../judge/tokens.ts";
import {
  JUDGED_WINDOW,
  type Options,
  type Run,
  replayWithCache,
  type SummaryCall,
} from "../policies/caching.ts";
import { CLIFF, throughCliff } from "../policies/cliff.ts";
import { percent, table } from "../report/markdown.ts";
import { sum } from "../support/statistics.ts";
import type { Transcript } from "../transcripts/transcript.ts";
import type { Finding, Setting, Target } from "./section.ts";

const METHOD = `Each conversation is replayed at a window of 1,000,000, and billed at list prices, with the model's replies and the summaries.
The leading messages that are unchanged since the previous request are read from the cache, and the rest is written to it. With
pauses, the cache has expired before every 27th request. A stand-in writes each summary at the full length that is asked for.
"Long" is the bill of all conversations above 64,000 tokens, and "worst" that of the worst single one of any length. Both are shares
of the bill for the full history.`;

/** They read the cache at a twentieth and at a tenth of the input price. */
const MODELS = ["claude-sonnet-5-5", "gpt-6-sol"] as const;
const LONG = 64_000;
const WORKING_SET = 30_000;
const PAUSE_EVERY = 27;
const PACES: Record<string, (request: number) => boolean> = {
  "no pauses": () => false,
  pauses: (request) => request % PAUSE_EVERY === PAUSE_EVERY - 1,
};

const ADVISED = "`cache: { workingSet: 30_000 }`";
const SETTINGS: Record<string, Options> = {
  [ADVISED]: { cache: { workingSet: WORKING_SET } },
  "The same with no summarizer": { cache: { workingSet: WORKING_SET }, summarizer: false },
  "`threshold: { tokens: 50_000 }`": { threshold: { tokens: 50_000 } },
};

interface Row {
  setting: string;
  pace: string;
  /** In the order of `MODELS`. */
  shares: { long: number; worst: number }[];
  missed: number;
  requestLost: number;
}

export async function measureBill(setting: Setting): Promise<Finding> {
  const { transcripts, peers } = setting;
  const runAll = async (run: (transcript: Transcript) => Promise<Run>): Promise<Run[]> => {
    const runs: Run[] = [];
    for (const transcript of transcripts) runs.push(await run(transcript));
    return runs;
  };
  const full = await runAll(async (transcript) => ({
    tallies: await judge(transcript, JUDGED_WINDOW, async ({ messages }) =>
      transcript.messages.slice(0, messages),
    ),
    summaries: [],
  }));
  const cliff =
    peers && (await throughCliff<Tally[]>(setting, peers, { threshold: WORKING_SET, window: JUDGED_WINDOW }));

  const rows: Row[] = [];
  const made = new Map<Options, Run[]>();
  for (const [pace, isCold] of Object.entries(PACES)) {
    const add = (name: string, runs: readonly Run[]): unknown =>
      rows.push({ setting: name, pace, ...compare(transcripts, runs, full, isCold) });
    for (const [name, options] of Object.entries(SETTINGS)) {
      // Without `cache`, no view depends on the clock.
      const runs =
        (!options.cache && made.get(options)) ||
        (await runAll((each) => replayWithCache(each, options, isCold)));
      made.set(options, runs);
      add(name, runs);
    }
    if (cliff)
      add(
        `${CLIFF}, at 30,000`,
        cliff.map((tallies) => ({ tallies, summaries: [] })),
      );
  }

  const threshold = { tokens: 50_000 };
  const warm = await runAll((each) => replayWithCache(each, { threshold, cache: {} }, () => false));
  const chunked = [...made].find(([options]) => options.threshold)?.[1] ?? [];
  const summaryShare = meanSummaryCost(warm) / meanSummaryCost(chunked);

  const head = [
    "Setting",
    "Pace",
    ...MODELS.flatMap((model) => [`Long, ${model}`, "Worst"]),
    "Literals missed",
    "Request lost",
  ];
  const cells = rows.map(({ setting, pace, shares, missed, requestLost }) => [
    setting,
    pace,
    ...shares.flatMap(({ long, worst }) => [percent(long), percent(worst)]),
    percent(missed),
    requestLost,
  ]);
  const advised = rows.filter((row) => row.setting === ADVISED).flatMap(({ shares }) => shares);
  return {
    title: "The bill",
    blocks: [
      METHOD,
      table(head, cells, 2),
      `At a threshold of 50,000, a summary on the cached view costs ${percent(summaryShare)} of one in chunks, at the prices of ${MODELS[0]}.`,
    ],
    figures: [...rows, { summaryShare }],
    targets: [
      ...atMost(
        "The bill of the long conversations",
        Math.max(...advised.map(({ long }) => long)),
        0.55,
        0.4,
      ),
      ...atMost("The bill of the worst conversation", Math.max(...advised.map(({ worst }) => worst)), 1.1, 1),
      ...atMost("A warm summary against a chunked one", summaryShare, 0.5, 0.25),
    ],
  };
}

function compare(
  transcripts: readonly Transcript[],
  runs: readonly Run[],
  full: readonly Run[],
  isCold: (request: number) => boolean,
): Omit<Row, "setting" | "pace"> {
  const shares = MODELS.map((model) => {
    const bills = transcripts.map((transcript, index) => ({
      ours: billOf(model, transcript, runs[index], isCold),
      whole: billOf(model, transcript, full[index], isCold),
      isLong: (full[index]?.tallies.at(-1)?.tokens ?? 0) > LONG,
    }));
    const long = bills.filter(({ isLong }) => isLong);
    return {
      long: sum(long, ({ ours }) => ours) / sum(long, ({ whole }) => whole),
      worst: Math.max(...bills.map(({ ours, whole }) => ours / whole)),
    };
  });
  const all = total(runs.flatMap(({ tallies }) => tallies));
  return { shares, missed: missedShare(all), requestLost: all.requestLost };
}

function billOf(
  model: string,
  { requests, messages }: Transcript,
  run: Run | undefined,
  isCold: (request: number) => boolean,
): number {
  const turns = (run?.tallies ?? []).map(({ tokens, reusedTokens }, index) => {
    const reply = messages[requests[index]?.messages ?? -1];
    const cached = isCold(index) ? 0 : reusedTokens;
    return priceOf(
      model,
      { tokens, reusedTokens: cached, outputTokens: reply ? messageTokens(reply) : 0 },
      tokens - cached,
    );
  });
  return sum(turns, (cost) => cost) + sum(run?.summaries.flat() ?? [], (call) => priceOf(model, call, 0));
}

function priceOf(
  model: string,
  { tokens, reusedTokens, outputTokens }: SummaryCall,
  written: number,
): number {
  const usage = {
    input_tokens: tokens,
    cache_read_tokens: reusedTokens,
    cache_write_tokens: written,
    output_tokens: outputTokens,
  };
  return calcPrice(usage, model)?.total_price ?? Number.NaN;
}

function meanSummaryCost(runs: readonly Run[]): number {
  const summaries = runs.flatMap((run) => run.summaries);
  return sum(summaries.flat(), (call) => priceOf(MODELS[0], call, 0)) / summaries.length;
}

/** There is no target if the conversations are too short to give a figure. */
function atMost(measure: string, share: number, most: number, aim: number): Target[] {
  if (Number.isNaN(share)) return [];
  return [
    {
      measure,
      measured: percent(share),
      mustReach: percent(most),
      met: share <= most,
      aim: { text: percent(aim), met: share <= aim },
    },
  ];
}
