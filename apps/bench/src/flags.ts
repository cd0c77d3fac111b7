import { join } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { SECTIONS } from "./sections/index.ts";

export interface Flags {
  folder: string | undefined;
  only: string[];
  windows: number[];
  skip?: RegExp;
  byTranscript?: true;
  json?: true;
  chart?: string;
}

const NAMES = Object.keys(SECTIONS);
const SMALLEST_WINDOW = 1000;

export function readFlags(argv: readonly string[]): Flags {
  const command = new Command("npm run bench --")
    .description("Measures contextfold beside LangChain and the AI SDK. It calls no model.")
    .argument(
      "[folder]",
      "request bodies, as NAME.json or NAME.FORMAT.json (default: $CONTEXTFOLD_DATA/transcripts, else generated ones)",
    )
    .addOption(
      new Option("--only <sections>", `some of ${NAMES.join(",")}`)
        .argParser(parseSections)
        .default(NAMES, "all"),
    )
    .addOption(
      new Option("--windows <sizes>", "the windows of the replay, in tokens")
        .argParser(parseWindows)
        .default([16_000, 32_000, 64_000], "16k,32k,64k"),
    )
    .option("--skip <pattern>", "leave out the files whose names match this regular expression", parsePattern)
    .option("--by-transcript", "break the replay down by transcript")
    .option("--json", "print the unrounded figures as JSON")
    .option("--chart <file>", "write an SVG chart of the longest transcript, at the largest window")
    .parse(argv);
  const data = process.env.CONTEXTFOLD_DATA;
  const folder = command.args[0] ?? (data ? join(data, "transcripts") : undefined);
  return { ...command.opts<Omit<Flags, "folder">>(), folder };
}

function parseSections(list: string): string[] {
  const names = list.split(",").map((name) => name.trim());
  if (names.every((name) => NAMES.includes(name))) return names;
  throw new InvalidArgumentError(`The sections are ${NAMES.join(", ")}.`);
}

function parseWindows(list: string): number[] {
  const windows = list.split(",").map((size) => Number(size.trim().replace(/k$/i, "e3")));
  if (windows.every((window) => Number.isSafeInteger(window) && window >= SMALLEST_WINDOW))
    return [...new Set(windows)];
  throw new InvalidArgumentError(`Give whole numbers from ${SMALLEST_WINDOW} up, such as 16000,32k.`);
}

function parsePattern(pattern: string): RegExp {
  try {
    return new RegExp(pattern);
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}
