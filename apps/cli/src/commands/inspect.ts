import { createCompactor } from "@contextfold/core";
import type { Command } from "commander";
import { breakDown } from "../breakdown.ts";
import { renderBreakdown } from "../display/breakdown.ts";
import { styleFor } from "../display/style.ts";
import { explain, readConversation } from "../input/conversation.ts";
import { openSource } from "../input/source.ts";
import type { Io } from "../io.ts";
import { chooseDestination } from "../output/destination.ts";
import { serialize } from "../output/json.ts";
import { type ConversationFlags, withConversationFlags } from "./flags.ts";

interface InspectFlags extends ConversationFlags {
  json?: boolean;
}

const EXAMPLES = `
Examples:
  contextfold inspect chat.json --window 200k
  contextfold inspect chat.json --json | jq .roles`;

export function addInspect(program: Command, io: Io): void {
  withConversationFlags(program.command("inspect"))
    .summary("show where the tokens of a conversation are")
    .description(
      "Show where the tokens of a conversation are, by role, by tool and by item, " +
        "and which tool calls and results do not pair up.",
    )
    .option("--json", "print JSON, for scripts")
    .addHelpText("after", EXAMPLES)
    .action((file: string | undefined, flags: InspectFlags) => inspect(file, flags, io));
}

async function inspect(file: string | undefined, flags: InspectFlags, io: Io): Promise<void> {
  const { window, threshold } = flags;
  const source = openSource(file, io.stdin);
  const destination = chooseDestination(undefined, io.stdout, source);
  const conversation = await readConversation(source, flags.format);

  const inspection = await createCompactor({ provider: conversation.provider, window, threshold })
    .inspect(conversation.request)
    .catch((error: unknown) => explain(error, conversation));
  const breakdown = breakDown(conversation, inspection);

  await destination.write(
    flags.json
      ? serialize(breakdown)
      : [renderBreakdown(conversation, breakdown, styleFor(io.stdout, io.env), io.stdout.columns)],
  );
}
