import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { CompactionEvent } from "@contextfold/core";
import type { Command } from "commander";
import { Totals } from "../display/proxy.ts";
import type { Io } from "../io.ts";
import { agentNamed } from "../launch/agents.ts";
import { runProgram } from "../launch/program.ts";
import { Wiring } from "../launch/wiring.ts";
import { chooseDestination } from "../output/destination.ts";
import { startWithFlags } from "../proxy/start.ts";
import { type ProxyFlags, withProxyFlags } from "./proxy-flags.ts";

interface RunFlags extends ProxyFlags {
  html?: string;
}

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
    .option("--html <file>", "at the end, write a page with the bill, a chart and the records")
    .addHelpText("after", EXAMPLES)
    .action(async (name: string, args: string[], flags: RunFlags) =>
      exitWith(await run(name, args, flags, io)),
    );
}

async function run(name: string, args: string[], flags: RunFlags, io: Io): Promise<number> {
  const folder = await mkdtemp(join(tmpdir(), "contextfold-"));
  try {
    const wiring = new Wiring(flags.upstream, folder);
    const launch = agentNamed(name)({ args, env: io.env, cwd: process.cwd(), window: flags.window }, wiring);
    const html = flags.html ? chooseDestination(flags.html, io.stdout) : undefined;
    const { LiveBill } = await import("../bill/live.ts");
    const [totals, bill] = [new Totals(), new LiveBill(flags.observe === true)];
    const onEvent = (event: CompactionEvent): void => {
      totals.add(event);
      bill.onEvent(event);
    };
    const own = { port: 0, host: "127.0.0.1", upstream: wiring.upstreams, onEvent };
    const proxy = await startWithFlags({ ...thresholdFor(flags), ...flags }, own, io.env, (store) =>
      bill.watching(store),
    );
    const code = await (async () => runProgram(name, launch(proxy.url), io))().finally(() => proxy.close(0));
    const lines = [
      ...(flags.observe ? ["no request was changed. This is what would have happened:"] : []),
      ...totals.describe(name),
      ...(bill.share === 1 ? [] : [`at list prices, ${bill.verdict}`]),
    ];
    for (const line of lines) io.stderr.write(`contextfold: ${line}\n`);
    await html?.write([bill.render()]);
    return code;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** An agent's own prompt takes a third of a small window, so the usual margin would have it compact every few steps. */
function thresholdFor({ window = Infinity }: ProxyFlags): Pick<ProxyFlags, "threshold"> {
  return window < 64_000 ? { threshold: 0.9 } : {};
}
