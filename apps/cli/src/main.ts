import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { addArchive } from "./commands/archive.ts";
import { addCompact } from "./commands/compact.ts";
import { addInspect } from "./commands/inspect.ts";
import { addProxy } from "./commands/proxy.ts";
import { addReplay } from "./commands/replay.ts";
import { addRun } from "./commands/run.ts";
import { printable } from "./display/escape.ts";
import { styleFor } from "./display/style.ts";
import { EXIT, Failure, reasonOf } from "./failure.ts";
import { INPUT_HELP } from "./input/conversation.ts";
import type { Io } from "./io.ts";

const { version }: { version: string } = createRequire(import.meta.url)("../package.json");

const EXAMPLES = `
Examples:
  contextfold run -- claude
  contextfold proxy --upstream http://127.0.0.1:11434 --window 32k
  contextfold replay session.jsonl
  contextfold inspect chat.json
  contextfold compact chat.json --window 16k --out view.json
  contextfold compact chat.json --window 16k --store work > view.json
  contextfold archive work

Exit codes: 0 done, 1 bad input or a failed write, 2 wrong usage, 3 no view fits,
4 the summary failed, 130 interrupted.`;

/** Runs one command line and returns its exit code. Every failure becomes one line on stderr. */
export async function main(args: readonly string[], io: Io): Promise<number> {
  // Writes that matter report through their callbacks. Without a listener, a closed pipe would be a crash.
  for (const stream of [io.stdout, io.stderr]) stream.on("error", () => {});
  let exitCode: number = EXIT.ok;
  const exitWith = (code: number): void => {
    exitCode = code;
  };
  try {
    await createProgram(io, exitWith).parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
    complain(reasonOf(error), io);
    return error instanceof Failure ? error.exitCode : EXIT.failed;
  }
}

function createProgram(io: Io, exitWith: (code: number) => void): Command {
  const program = new Command("contextfold")
    .description("Keeps a long LLM conversation inside the model's context window.")
    .version(version)
    .addHelpText("after", EXAMPLES)
    .addHelpText("afterAll", ({ command }) => (/^(?:run|proxy)$/.test(command.name()) ? "" : INPUT_HELP))
    .exitOverride()
    .configureOutput({
      writeOut: (text) => io.stdout.write(text),
      writeErr: (text) => io.stderr.write(text),
      outputError: (text) => complain(asOneLine(text), io),
    });
  addRun(program, io, exitWith);
  addProxy(program, io);
  addReplay(program, io);
  addCompact(program, io);
  addInspect(program, io);
  addArchive(program, io);
  return program;
}

/** The value of an unknown option is left out, since it may be a key. */
function asOneLine(usageError: string): string {
  return usageError
    .replace(/^error: |\n$/g, "")
    .replace("\n(Did", " (Did")
    .replace(/^(unknown option '[^=]*)=.*'/s, "$1'");
}

function complain(message: string, io: Io): void {
  io.stderr.write(`${styleFor(io.stderr, io.env)("red", "contextfold:")} ${printable(message)}\n`);
}
