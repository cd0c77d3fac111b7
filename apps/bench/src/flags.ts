import { join } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { SECTIONS } from "./sections/index.ts";
import type { Setting } from "./sections/section.ts";
import { isJson, type Json } from "./support/json.ts";

export interface Flags {
  folder: string | undefined;
  only: string[];
  windows: number[];
  skip?: RegExp;
  byTranscript?: true;
  json?: true;
  chart?: string;
  peers?: string;
  probes: Setting["probes"];
}

interface ProbeFlags {
  endpoint?: string;
  model?: string;
  params?: Json;
  probeWindow: number;
  conversations: number;
}

const NAMES = Object.keys(SECTIONS);
const SMALLEST_WINDOW = 1000;

export function readFlags(argv: readonly string[]): Flags {
  const command = new Command("npm run bench --")
    .description(
      "Measures contextfold beside LangChain and the AI SDK. It calls no model unless you name one.",
    )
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
    .option("--peers <folder>", "a Python environment with the proxies of apps/bench/peers.txt")
    .optionsGroup("Probes, which call a model with the key in $PROBES_API_KEY:")
    .option("--endpoint <url>", "an OpenAI-compatible API, such as http://127.0.0.1:11434/v1", parseUrl)
    .option("--model <name>", "the model to ask there")
    .option("--params <json>", "parameters to add to each request; null removes one", parseParams)
    .option("--probe-window <size>", "the window to compact to", parseWindow, 2000)
    .option("--conversations <count>", "how many conversations to ask about", parseCount, 3)
    .parse(argv);
  const {
    endpoint,
    model,
    params = {},
    probeWindow,
    conversations,
    ...flags
  } = command.opts<Omit<Flags, "folder" | "probes"> & ProbeFlags>();
  if (Boolean(endpoint) !== Boolean(model))
    command.error("error: --endpoint and --model must be given together.");
  const probes =
    endpoint && model
      ? { endpoint: { url: endpoint, model, params }, window: probeWindow, conversations }
      : undefined;
  const data = process.env.CONTEXTFOLD_DATA;
  const folder = command.args[0] ?? (data ? join(data, "transcripts") : undefined);
  return { ...flags, folder, probes };
}

function parseSections(list: string): string[] {
  const names = list.split(",").map((name) => name.trim());
  if (names.every((name) => NAMES.includes(name))) return names;
  throw new InvalidArgumentError(`The sections are ${NAMES.join(", ")}.`);
}

function parseWindows(list: string): number[] {
  return [...new Set(list.split(",").map(parseWindow))];
}

function parseWindow(size: string): number {
  const window = Number(size.trim().replace(/k$/i, "e3"));
  if (Number.isSafeInteger(window) && window >= SMALLEST_WINDOW) return window;
  throw new InvalidArgumentError(`Give whole numbers from ${SMALLEST_WINDOW} up, such as 16000 or 32k.`);
}

function parseCount(count: string): number {
  if (/^[1-9]\d{0,2}$/.test(count)) return Number(count);
  throw new InvalidArgumentError("Give a whole number from 1 to 999.");
}

function parseUrl(url: string): string {
  if (/^https?:$/.test(URL.parse(url)?.protocol ?? "")) return url;
  throw new InvalidArgumentError("Give a URL that starts with http:// or https://.");
}

function parseParams(json: string): Json {
  try {
    const params: unknown = JSON.parse(json);
    if (isJson(params)) return params;
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
  throw new InvalidArgumentError("Give a JSON object.");
}

function parsePattern(pattern: string): RegExp {
  try {
    return new RegExp(pattern);
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}
