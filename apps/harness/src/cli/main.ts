import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { printable } from "../report/escape.ts";
import { SCENARIOS } from "../scenarios/index.ts";
import { addFlags, type Flags } from "./flags.ts";
import { type Io, UsageError } from "./io.ts";
import { run } from "./run-command.ts";

const { version }: { version: string } = createRequire(import.meta.url)("../../package.json");

const EXAMPLES = `
Examples:
  contextfold-harness run
  contextfold-harness run --base-url http://127.0.0.1:8080 --model qwen3
  contextfold-harness run --live --target anthropic --dry-run

Exit codes: 0 nothing failed, 1 a scenario failed, 2 wrong usage.`;

/** Runs one command line and returns its exit code. */
export async function main(args: readonly string[], io: Io): Promise<number> {
  let hasPassed = true;
  const program = new Command("contextfold-harness")
    .description("Checks that compaction works with a provider, model and SDK version.")
    .version(version)
    .addHelpText("afterAll", EXAMPLES)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => io.stdout.write(text),
      writeErr: (text) => io.stderr.write(text),
    });
  addFlags(
    program.command("run", { isDefault: true }).description("run the suite; by default on the emulators"),
  ).action(async (flags: Flags) => {
    hasPassed = await run(flags, io);
  });
  program
    .command("list")
    .description("list the scenarios")
    .action(() => {
      const width = 2 + Math.max(...SCENARIOS.map(({ name }) => name.length));
      io.stdout.write(SCENARIOS.map(({ name, claim }) => `${name.padEnd(width)}${claim}\n`).join(""));
    });

  try {
    await program.parseAsync(args, { from: "user" });
    return hasPassed ? 0 : 1;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    if (!(error instanceof UsageError)) throw error;
    io.stderr.write(`error: ${printable(error.message)}\n`);
    return 2;
  }
}
