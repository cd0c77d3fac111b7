import type { CompactorOptions, StrategyName } from "@contextfold/core";
import type { Command } from "commander";
import { EXIT, Failure } from "../failure.ts";
import { FORMAT_NAMES, type FormatName } from "../formats.ts";
import type { Io } from "../io.ts";

export const STRATEGIES: readonly StrategyName[] = ["head-summarize", "keep-window", "provider-native"];

type Threshold = CompactorOptions<object, unknown>["threshold"];

export interface ConversationFlags {
  format?: FormatName;
  window?: number;
  threshold?: Threshold;
}

/** Adds the argument and the flags of every command that reads a conversation. */
export function withConversationFlags(command: Command): Command {
  return withSizeFlags(command)
    .argument("[file]", "the conversation; standard input if absent or -")
    .option("--format <name>", `${FORMAT_NAMES.join(", ")} (default: detected)`, (text) =>
      parseChoice("--format", text, FORMAT_NAMES),
    );
}

export function withSizeFlags(command: Command): Command {
  return command
    .option(
      "-w, --window <tokens>",
      "the context window, as 16000 or 16k (default: by the request's model)",
      (text) => parseWindow("--window", text),
    )
    .option(
      "-t, --threshold <size>",
      "where compaction starts: a share of the ceiling, as 0.7 or 70%, or tokens, as 12k (default: 0.8)",
      parseThreshold,
    );
}

export function withWorkingSetFlag(command: Command): Command {
  return command.option(
    "--working-set <tokens>",
    "work with the prompt cache, and compact above this size once that pays",
    (text) => parseWindow("--working-set", text),
  );
}

export function chooseStrategy(flag: string | undefined, env: Io["env"]): StrategyName | undefined {
  if (flag !== undefined) return parseChoice("--strategy", flag, STRATEGIES);
  const variable = env.CONTEXTFOLD_STRATEGY?.trim();
  return variable ? parseChoice("CONTEXTFOLD_STRATEGY", variable, STRATEGIES) : undefined;
}

function parseChoice<Choice extends string>(
  origin: string,
  text: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((known) => known === text.trim().toLowerCase());
  return choice ?? refuse(origin, text, `one of ${choices.join(", ")}`);
}

export function parseWindow(flag: string, text: string): number {
  return parseTokens(text) ?? refuse(flag, text, "a whole number of tokens above 0, such as 16000 or 16k");
}

function parseThreshold(text: string): Threshold {
  const [, number, percent] = /^(\d*\.?\d+)(%?)$/.exec(text) ?? [];
  const share = Number(number) / (percent ? 100 : 1);
  if (share > 0 && share <= 1) return share;
  // 80 is far more likely a percentage without its sign than a size.
  const tokens = parseTokens(text) ?? 0;
  return tokens > 100
    ? { tokens }
    : refuse("--threshold", text, "a share such as 0.7 or 70%, or more than 100 tokens, such as 12k");
}

/** Separators have to group thousands, so that a decimal comma is never taken for one. */
function parseTokens(text: string): number | undefined {
  const [, digits, thousands] = /^(\d+|[1-9]\d{0,2}(?:[,_]\d{3})+)(k?)$/i.exec(text) ?? [];
  const tokens = Number(digits?.replace(/[,_]/g, "")) * (thousands ? 1000 : 1);
  return Number.isSafeInteger(tokens) && tokens > 0 ? tokens : undefined;
}

/** Returns a parser for a flag that takes a number in a range. */
export function numberIn(flag: string, least: number, most: number): (text: string) => number {
  return (text) => {
    const number = /^\d*\.?\d+$/.test(text) ? Number(text) : Number.NaN;
    return number >= least && number <= most
      ? number
      : refuse(flag, text, `a number from ${least} to ${most}`);
  };
}

export function parseStore(text: string): string {
  return /\S/.test(text) ? text : refuse("--store", text, "the path of a folder");
}

export function refuse(origin: string, text: string, allowed: string): never {
  throw new Failure(`${origin} is "${text}", but must be ${allowed}`, EXIT.usage);
}
