import type { Command } from "commander";
import { printable } from "../display/escape.ts";
import { type Style, styleFor } from "../display/style.ts";
import { counted, paragraphs, table } from "../display/text.ts";
import { EXIT, Failure } from "../failure.ts";
import { explain, readConversation } from "../input/conversation.ts";
import { openSource } from "../input/source.ts";
import type { Io } from "../io.ts";
import { chooseDestination } from "../output/destination.ts";
import { serialize } from "../output/json.ts";
import type { Replay, ReplayOptions } from "../replay/replay.ts";
import { type ConversationFlags, numberIn, withConversationFlags, withWorkingSetFlag } from "./flags.ts";

interface ReplayFlags extends ConversationFlags, Omit<ReplayOptions, keyof ConversationFlags> {
  json?: boolean;
  html?: string;
}

const EXAMPLES = `
Examples:
  contextfold replay ~/.claude/projects/PROJECT/SESSION.jsonl
  contextfold replay chat.json --working-set 50k --html bill.html`;

export function addReplay(program: Command, io: Io): void {
  withWorkingSetFlag(withConversationFlags(program.command("replay")))
    .summary("show what a conversation would have cost with contextfold")
    .description(
      "Replay a conversation request by request, and show the bill with and without contextfold. It needs no key.",
    )
    .option("--model <name>", "use this model's prices and window (default: the file's)")
    .option(
      "--ttl <minutes>",
      "how long the prompt cache lasts (default: the log's, or 5)",
      numberIn("--ttl", 0.01, 100_000),
    )
    .option("--no-summarizer", "replay with the digest alone")
    .option("--json", "print JSON, for scripts")
    .option("--html <file>", "also write a page with a chart and the records")
    .addHelpText("after", EXAMPLES)
    .action((file: string | undefined, flags: ReplayFlags) => run(file, flags, io));
}

async function run(file: string | undefined, flags: ReplayFlags, io: Io): Promise<void> {
  if (flags.html === "" || flags.html === "-") throw new Failure("--html needs a file name", EXIT.usage);
  const source = openSource(file, io.stdin);
  const output = chooseDestination(undefined, io.stdout, source);
  const html = flags.html === undefined ? undefined : chooseDestination(flags.html, io.stdout, source);
  const conversation = await readConversation(source, flags.format);
  // The other commands start sooner without the list of prices.
  const [{ replay }, { renderPage }] = await Promise.all([
    import("../replay/replay.ts"),
    import("../bill/page.ts"),
  ]);
  const warn = (line: string): unknown => io.stderr.write(`contextfold: ${line}\n`);
  const { json, page } = await replay(conversation, flags, warn).catch((error: unknown) =>
    explain(error, conversation),
  );
  await html?.write([renderPage(page)]);
  await output.write(flags.json ? serialize(json) : [render(page, styleFor(io.stdout, io.env))]);
}

function render({ title, bill, tables, notes }: Replay["page"], style: Style): string {
  const [head = "", ...rows] = table("lrrrrrr", Object.values(tables)[0] ?? []);
  return paragraphs(
    [
      `${printable(title)}: ${counted(bill.requests, "request")}`,
      style(bill.share > 1.005 ? "yellow" : "bold", bill.verdict),
    ],
    [style("dim", head), ...rows],
    notes.map((note) => style("dim", printable(note))),
  );
}
