import type { StrategyName } from "@contextfold/core";
import type { Command } from "commander";
import { EXIT, Failure } from "../failure.ts";
import type { Choice } from "../summarizer/connect.ts";
import { SERVICES } from "../summarizer/services.ts";
import { parseWindow, refuse } from "./flags.ts";

export interface SummaryFlags {
  strategy?: string;
  summarizer?: Choice;
  summarizerWindow?: number;
  baseUrl?: string;
  instructions?: string;
  promptFile?: string;
}

const PROVIDERS = "anthropic, openai or google";

export function addSummaryFlags(command: Command): Command {
  return addSummarizerFlags(command)
    .option("--instructions <text>", "what the summary should keep; implies --force")
    .option("--prompt-file <file>", "replace the built-in summary prompt");
}

export function addSummarizerFlags(command: Command): Command {
  return command
    .option(
      "--summarizer <provider:model>",
      `have a model summarize what is cut: ${PROVIDERS}`,
      parseSummarizer,
    )
    .option(
      "--summarizer-window <tokens>",
      "the summarizer's context window (default: asked of its provider)",
      (text) => parseWindow("--summarizer-window", text),
    )
    .option("--base-url <url>", "the summarizer's server; it is sent no key but $CONTEXTFOLD_API_KEY");
}

/** Refuses flags that would have no effect. */
export function checkSummaryFlags(flags: SummaryFlags, strategy: StrategyName | undefined): void {
  if (flags.summarizer) {
    if (flags.strategy === undefined || strategy !== "keep-window") return;
    throw new Failure(
      "--strategy keep-window writes no summary, so it cannot go with --summarizer",
      EXIT.usage,
    );
  }
  const dependents = {
    "--summarizer-window": flags.summarizerWindow,
    "--base-url": flags.baseUrl,
    "--instructions": flags.instructions,
    "--prompt-file": flags.promptFile,
  };
  const [flag] = Object.entries(dependents).find(([, value]) => value !== undefined) ?? [];
  if (flag) throw new Failure(`${flag} needs --summarizer PROVIDER:MODEL`, EXIT.usage);
}

/** Splits the provider from the model at the first colon, since models have names like `qwen3:8b`. */
function parseSummarizer(text: string): Choice {
  const [name = "", ...rest] = text.split(":");
  const service = SERVICES.get(name.trim().toLowerCase());
  const model = rest.join(":").trim();
  return service && model
    ? { service, model }
    : refuse("--summarizer", text, `PROVIDER:MODEL, where PROVIDER is ${PROVIDERS}`);
}
