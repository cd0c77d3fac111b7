import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

const CLI = join(import.meta.dirname, "../../../cli/bin/contextfold.js");
const START_MS = 180_000;

/** A proxy's command line, given its port and its upstream. */
export type Command = (port: string, upstream: string) => string[];

export function ours(store: string, ...flags: string[]): Command {
  return (port, upstream) => [
    process.execPath,
    CLI,
    "proxy",
    "--port",
    port,
    "--upstream",
    upstream,
    "--store",
    store,
    ...flags,
  ];
}

/** `peers` is a Python environment with the packages of `peers.txt`. They must run in isolation. */
export function cliffCompaction(peers: string, ...flags: string[]): Command {
  return (port, upstream) => [
    join(peers, "bin/cliff"),
    ...["serve", "--port", port, "--anthropic-upstream", upstream, "--openai-upstream", upstream, ...flags],
  ];
}

/** Its rate limit would refuse the benchmark's requests, and it has no network for its telemetry or its models. */
export function headroom(peers: string): Command {
  return (port, upstream) => [
    ...["env", "HEADROOM_OFFLINE=1", "HF_HUB_OFFLINE=1", join(peers, "bin/headroom")],
    ...["proxy", "--port", port, "--anthropic-api-url", upstream, "--no-rate-limit", "--no-telemetry"],
  ];
}

export async function withProxy<Result>(
  command: Command,
  upstream: string,
  use: (url: string) => Promise<Result>,
): Promise<Result> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const [program = "", ...args] = command(String(port), upstream);
  const child = spawn(program, args, { stdio: "ignore" });
  await once(child, "spawn");
  try {
    for (const start = Date.now(); !(await isListening(port)); await setTimeout(100))
      if (child.exitCode !== null || Date.now() - start > START_MS)
        throw new Error(`${program} did not start.`);
    return await use(`http://127.0.0.1:${port}`);
  } finally {
    child.kill("SIGKILL");
  }
}

async function isListening(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  const isUp = await once(socket, "connect").then(
    () => true,
    () => false,
  );
  socket.destroy();
  return isUp;
}
