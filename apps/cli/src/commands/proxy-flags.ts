import type { ServerOptions } from "@contextfold/proxy";
import { type Command, Option } from "commander";
import { EXIT, Failure } from "../failure.ts";
import type { Io } from "../io.ts";
import { type Choice, connect } from "../summarizer/connect.ts";
import {
  type ConversationFlags,
  chooseStrategy,
  numberIn,
  parseStore,
  STRATEGIES,
  withSizeFlags,
  withWorkingSetFlag,
} from "./flags.ts";
import { addSummarizerFlags, checkSummaryFlags, type SummaryFlags } from "./summary-flags.ts";

/** The flags that `proxy` and `run` share. */
export interface ProxyFlags extends Omit<ConversationFlags, "format">, Omit<SummaryFlags, "summarizer"> {
  upstream?: string;
  summarizer?: Choice | false;
  summaryModel?: string;
  summaryDeadline?: number;
  cache?: boolean;
  workingSet?: number;
  observe?: boolean;
  background?: boolean;
  autoRecall?: boolean;
  shortenRequest?: boolean;
  tail?: number;
  protectTool?: string[];
  store?: string;
  redis?: string;
  expire: number;
  maxBody?: number;
}

export function withProxyFlags(command: Command): Command {
  command.option("--upstream <url>", "the server that requests go to (default: each API's own provider)");
  withWorkingSetFlag(withSizeFlags(command)).option(
    "-s, --strategy <name>",
    `${STRATEGIES.join(", ")} (default: $CONTEXTFOLD_STRATEGY, else head-summarize)`,
  );
  const summaryModel = new Option(
    "--summary-model <name>",
    "another model for summaries, with the request's key",
  );
  return addSummarizerFlags(command)
    .option("--no-summarizer", "make no calls for summaries; by default they use the request's key and model")
    .addOption(summaryModel.conflicts("summarizer"))
    .option(
      "--summary-deadline <seconds>",
      "how long a request waits for a summary (default: 40)",
      numberIn("--summary-deadline", 0.001, 86_400),
    )
    .option("--cache", "set cache markers, and write summaries on the cached prefix")
    .option("--observe", "report what would be compacted, but change no request")
    .option("--background", "write summaries before they are needed, which takes more tokens")
    .option("--auto-recall", "add the removed passages that match each new message")
    .option("--shorten-request", "let a user message that takes most of the window lose its middle")
    .option(
      "--tail <share>",
      "the share of the ceiling kept after a cut (default: 0.2)",
      numberIn("--tail", 0.01, 0.5),
    )
    .option(
      "--protect-tool <name>",
      "never prune this tool's results; may be repeated",
      (name, names: string[] = []) => [...names, name],
    )
    .option(
      "--store <dir>",
      "where checkpoints are kept (default: contextfold in your state folder)",
      parseStore,
    )
    .addOption(
      new Option(
        "--redis <url>",
        "keep them in Redis, for several proxies (default: $CONTEXTFOLD_REDIS_URL)",
      ).conflicts("store"),
    )
    .option(
      "--expire <days>",
      "forget what goes unused for this long",
      numberIn("--expire", 0.001, 36_500),
      30,
    )
    .option("--max-body <MiB>", "the largest conversation (default: 64)", numberIn("--max-body", 0.001, 500));
}

/** All options but the store and the upstream. Sends nothing. */
export async function optionsOf(flags: ProxyFlags, env: Io["env"]): Promise<ServerOptions> {
  const { window, threshold, tail, autoRecall, background, shortenRequest, summaryDeadline, maxBody } = flags;
  const strategy = chooseStrategy(flags.strategy, env);
  const { summarizer: choice, summarizerWindow, summaryModel, ...others } = flags;
  checkSummaryFlags({ ...others, ...(choice && { summarizer: choice }) }, strategy);
  if (choice === false && summarizerWindow)
    throw new Failure("--summarizer-window cannot go with --no-summarizer", EXIT.usage);
  const named = choice ? await connect(choice, flags.baseUrl, env) : undefined;
  return {
    window,
    threshold,
    strategy,
    tail,
    autoRecall,
    background,
    shortenRequest,
    summarizer: choice !== false && {
      provider: named?.provider,
      model: named?.model ?? summaryModel,
      window: summarizerWindow,
    },
    summary: { deadlineMs: summaryDeadline && Math.ceil(1000 * summaryDeadline) },
    cache: flags.workingSet ? { workingSet: flags.workingSet } : flags.cache,
    observe: flags.observe,
    prune: { protectedTools: flags.protectTool },
    maxBodyBytes: maxBody && Math.ceil(maxBody * 2 ** 20),
  };
}
