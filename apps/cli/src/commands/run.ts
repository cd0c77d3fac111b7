import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Command } from "commander";
import { Totals } from "../display/proxy.ts";
import type { Io } from "../io.ts";
import { agentNamed } from "../launch/agents.ts";
import { runProgram } from "../launch/program.ts";
import { Wiring } from "../launch/wiring.ts";
import { startWithFlags } from "../proxy/start.ts";
import { type ProxyFlags, withProxyFlags } from "./proxy-flags.ts";

const EXAMPLES = `
Examples:
  contextfold run -- claude
  contextfold run --threshold 100k -- codex resume --last
  contextfold run --window 32k --auto-recall -- python agent.py

The exit code is the program's.`;

export function addRun(program: Command, io: Io, exitWith: (code: number) => void): void {
  const command = program
    .command("run")
    .usage("[options] -- <program> [arguments...]")
    .summary("run a coding agent or any program behind a private proxy")
    .description(
      "Run claude, codex, gemini, opencode or pi behind a private proxy, with the recall tool. Any other program " +
        "gets the SDKs' base URL variables. None of your files is changed.",
    )
    .argument("<program>")
    .argument("[arguments...]");
  withProxyFlags(command)
    .addHelpText("after", EXAMPLES)
    .action(async (name: string, args: string[], flags: ProxyFlags) =>
      exitWith(await run(name, args, flags, io)),
    );
}

async function run(name: string, args: string[], flags: ProxyFlags, io: Io): Promise<number> {
  const folder = await mkdtemp(join(tmpdir(), "contextfold-"));
  try {
    const wiring = new Wiring(flags.upstream, folder);
    const launch = agentNamed(name)({ args, env: io.env, cwd: process.cwd(), window: flags.window }, wiring);
    const totals = new Totals();
    const own = { port: 0, host: "127.0.0.1", upstream: wiring.upstreams, onEvent: totals.add };
    const proxy = await startWithFlags({ ...thresholdFor(flags), ...flags }, own, io.env);
    const code = await (async () => runProgram(name, launch(proxy.url), io))().finally(() => proxy.close(0));
    for (const line of totals.describe(name)) io.stderr.write(`contextfold: ${line}\n`);
    return code;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** An agent's own prompt takes a third of a small window, so the usual margin would have it compact every few steps. */
function thresholdFor({ window = Infinity }: ProxyFlags): Pick<ProxyFlags, "threshold"> {
  return window < 64_000 ? { threshold: 0.9 } : {};
}
