import type { Speed } from "../processes/speed.ts";
import { figure, mebibytes, milliseconds, table, times } from "../report/markdown.ts";
import { runInProcess } from "../support/process.ts";
import { median } from "../support/statistics.ts";
import { anthropicFormat } from "../transcripts/formats/anthropic.ts";
import { FORMATS } from "../transcripts/formats/index.ts";
import type { Finding, Target } from "./section.ts";

interface Row extends Speed {
  format: string;
  items: number;
  /** The first call of the process, before any code is compiled. */
  coldCall: number;
  /** `null` where it was not run. */
  trimMessages: number | null;
}

const LENGTHS = [1000, 10_000, 100_000];
const COMPARED_LENGTH = 10_000;
const GROWING = {
  "First call": "firstCall",
  "Warm turn": "warmTurn",
  "Retained memory": "retainedBytes",
} as const;

const METHOD = `A generated agent's history, at a window of 128,000 with no summarizer. The first call gets freshly parsed items and
compacts them. A warm turn adds one round to the same objects. The contenders take turns in one process whose code is already
compiled, and each figure is a median. \`trimMessages\` runs apart, with cached counts, and not at 100,000 items since it is quadratic.`;

export async function measureSpeed(): Promise<Finding> {
  const series: Row[] = [];
  for (const items of LENGTHS) {
    const row = await measure(anthropicFormat.name, items);
    if (items <= COMPARED_LENGTH)
      row.trimMessages = await runInProcess("trim", items, items < COMPARED_LENGTH ? 5 : 1);
    series.push(row);
  }
  const rows = [...series];
  for (const { name } of FORMATS)
    if (name !== anthropicFormat.name) rows.push(await measure(name, COMPARED_LENGTH));

  const compared = rows.filter(({ items }) => items === COMPARED_LENGTH);
  const growth = growthOf(series);
  const worst = (ratioOf: (row: Row) => number): number => Math.max(...compared.map(ratioOf));
  return {
    title: "Speed",
    blocks: [
      METHOD,
      table(
        ["Format", "Items", "Warm turn", "`pruneMessages`", "Ratio", "`trimMessages`"],
        rows.map((row) => [
          row.format,
          row.items,
          milliseconds(row.warmTurn),
          milliseconds(row.pruneMessages),
          times(warmRatio(row)),
          milliseconds(row.trimMessages ?? Number.NaN),
        ]),
      ),
      table(
        [
          "Format",
          "Items",
          "Size",
          "First call",
          "`JSON.stringify`",
          "Ratio",
          "In a new process",
          "Retained memory",
        ],
        rows.map((row) => [
          row.format,
          row.items,
          mebibytes(row.historyBytes),
          milliseconds(row.firstCall),
          milliseconds(row.stringify),
          times(firstRatio(row)),
          milliseconds(row.coldCall),
          mebibytes(row.retainedBytes),
        ]),
      ),
      table(
        ["Growth", ...Object.keys(GROWING)],
        growth.map(({ step, ratios }) => [step, ...ratios.map(times)]),
      ),
    ],
    figures: rows,
    targets: [
      ratioTarget(
        "A warm turn at 10,000 items against `pruneMessages`, worst format",
        worst(warmRatio),
        2,
        1,
      ),
      ratioTarget(
        "A first call on 10,000 items against `JSON.stringify`, worst format",
        worst(firstRatio),
        10,
        4,
      ),
      ratioTarget(
        "Ten times the items: the largest growth of time or memory",
        Math.max(...growth.flatMap(({ ratios }) => ratios)),
        12,
        10,
      ),
    ],
  };
}

const warmRatio = (row: Row): number => row.warmTurn / row.pruneMessages;
const firstRatio = (row: Row): number => row.firstCall / row.stringify;

async function measure(format: string, items: number): Promise<Row> {
  const [cold, ...runs] = await runInProcess<Speed[]>(
    "speed",
    format,
    items,
    items > COMPARED_LENGTH ? 5 : 15,
  );
  const medianOf = (name: keyof Speed): number => median(runs.map((run) => run[name]));
  return {
    format,
    items,
    historyBytes: medianOf("historyBytes"),
    stringify: medianOf("stringify"),
    firstCall: medianOf("firstCall"),
    coldCall: cold?.firstCall ?? Number.NaN,
    retainedBytes: medianOf("retainedBytes"),
    warmTurn: medianOf("warmTurn"),
    pruneMessages: medianOf("pruneMessages"),
    trimMessages: null,
  };
}

function growthOf(series: readonly Row[]): { step: string; ratios: number[] }[] {
  return series.flatMap((row, index) => {
    const shorter = series[index - 1];
    if (!shorter) return [];
    const step = `${figure(shorter.items)} to ${figure(row.items)} items`;
    return { step, ratios: Object.values(GROWING).map((name) => row[name] / shorter[name]) };
  });
}

function ratioTarget(measure: string, ratio: number, limit: number, aim: number): Target {
  return {
    measure,
    measured: times(ratio),
    mustReach: `${limit}×`,
    met: ratio <= limit,
    aim: { text: `${aim}×`, met: ratio <= aim },
  };
}
