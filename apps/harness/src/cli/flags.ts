import { type Command, InvalidArgumentError } from "commander";
import { TIME_LIMIT_MS } from "../run.ts";

export interface Flags {
  target?: string[];
  scenario?: string[];
  baseUrl?: string;
  keyVariable?: string;
  model?: string[];
  window?: number;
  proxy?: boolean;
  live?: boolean;
  dryRun?: boolean;
  maxTokens?: number;
  provokeOverflow?: boolean;
  timeout?: number;
  json?: boolean;
  junit?: string;
  markdown?: string;
}

export const DEFAULT_CAP = 4_000_000;

export function addFlags(command: Command): Command {
  return command
    .option(
      "--target <names>",
      "only targets whose name holds one of these, such as openai-chat,gemini; ai-sdk runs only when named",
      list,
    )
    .option("--scenario <names>", "only scenarios whose name holds one of these", list)
    .option("--base-url <url>", "test this OpenAI- or Anthropic-compatible server, not the emulators")
    .option(
      "--key-variable <name>",
      "the environment variable with that server's key; by default none is sent",
    )
    .option("--proxy", "send the bare SDK through the proxy, in place of wrapping it")
    .option("--live", "test the hosted APIs whose key variables are set; this costs money")
    .option("--model <name>", "the model; PROVIDER=NAME, repeated, where there are several providers", list)
    .option("--window <tokens>", "the model's real window, if the server does not tell", tokens)
    .option("--dry-run", "show the planned tokens, and send nothing")
    .option(
      "--max-tokens <tokens>",
      `a hard cap on tokens in all (with --live, ${DEFAULT_CAP} by default)`,
      tokens,
    )
    .option("--provoke-overflow", "with --live, also send requests above the real window")
    .option(
      "--timeout <seconds>",
      `the time limit for one scenario (default: ${TIME_LIMIT_MS / 1000})`,
      seconds,
    )
    .option("--json", "print the results as JSON")
    .option("--junit <file>", "also write a JUnit report")
    .option("--markdown <file>", "also write a Markdown report");
}

function list(value: string, earlier: string[] = []): string[] {
  const names = value.split(",").map((name) => name.trim());
  if (names.includes("")) throw new InvalidArgumentError("A name is empty.");
  return [...earlier, ...names];
}

function tokens(value: string): number {
  const [, digits, unit = ""] = /^(\d+)([km]?)$/i.exec(value.replace(/[_,]/g, "")) ?? [];
  const count = Number(digits) * ({ k: 1000, m: 1_000_000 }[unit.toLowerCase()] ?? 1);
  if (!Number.isSafeInteger(count) || count < 1)
    throw new InvalidArgumentError("Give a number of tokens, such as 8192 or 500k.");
  return count;
}

function seconds(value: string): number {
  const count = Number(value);
  if (!(count > 0 && count <= 86_400))
    throw new InvalidArgumentError("Give a number of seconds, up to a day.");
  return count;
}
