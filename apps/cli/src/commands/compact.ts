import { createCompactor } from "@contextfold/core";
import type { Command } from "commander";
import { renderAccount } from "../display/account.ts";
import { unknownWindow } from "../display/gauge.ts";
import { styleFor } from "../display/style.ts";
import { EXIT, Failure } from "../failure.ts";
import { explain, readConversation } from "../input/conversation.ts";
import { openSource } from "../input/source.ts";
import type { Io } from "../io.ts";
import { chooseDestination } from "../output/destination.ts";
import { serializeView } from "../output/json.ts";
import { type ConversationFlags, chooseStrategy, STRATEGIES, withConversationFlags } from "./flags.ts";

interface CompactFlags extends ConversationFlags {
  strategy?: string;
  force?: boolean;
  out?: string;
}

const EXAMPLES = `
Examples:
  contextfold compact chat.json --window 16k > view.json
  contextfold compact chat.json --force --out view.json
  cat messages.jsonl | contextfold compact --window 128k --threshold 60%`;

export function addCompact(program: Command, io: Io): void {
  withConversationFlags(program.command("compact"))
    .summary("print a view of a conversation that fits the window")
    .description(
      "Print a view of a conversation that fits the window, in the shape it was given. " +
        "An account of what changed goes to standard error. Needs no key, and never changes its input.",
    )
    .option(
      "-s, --strategy <name>",
      `${STRATEGIES.join(", ")} (default: $CONTEXTFOLD_STRATEGY, else head-summarize)`,
    )
    .option("-f, --force", "compact even under the threshold")
    .option("-o, --out <file>", "write the view here instead of to standard output")
    .addHelpText("after", EXAMPLES)
    .action((file: string | undefined, flags: CompactFlags) => compact(file, flags, io));
}

async function compact(file: string | undefined, flags: CompactFlags, io: Io): Promise<void> {
  const { window, threshold, force } = flags;
  const strategy = chooseStrategy(flags.strategy, io.env);
  const source = openSource(file, io.stdin);
  const destination = chooseDestination(flags.out, io.stdout, source);
  const conversation = await readConversation(source, flags.format);

  const compactor = createCompactor({ provider: conversation.provider, window, threshold, strategy });
  const { request, report } = await compactor[force ? "compact" : "prepare"](conversation.request).catch(
    (error: unknown) => explain(error, conversation),
  );
  if (report.window === undefined && !force) throw new Failure(unknownWindow(conversation.model), EXIT.usage);

  await destination.write(serializeView(request, conversation));
  io.stderr.write(renderAccount(conversation, report, destination.path, styleFor(io.stderr, io.env)));
}
