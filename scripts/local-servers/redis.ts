import { existsSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startChild } from "./child.ts";
import { freePort, HOST } from "./launch.ts";

export interface RedisServer {
  /** `redis://127.0.0.1:PORT` */
  url: string;
  port: number;
  /** Stops the process without closing its connections, as a hung machine does. */
  freeze(): void;
  thaw(): void;
  /** Kills the server and removes its files. */
  close(): Promise<void>;
}

export interface RedisOptions {
  /** The port of a server that was closed, to restart it empty. Default: a free one. */
  port?: number;
  /** Runs it as a cluster node, which has no slots yet. */
  cluster?: boolean;
}

const START_TIMEOUT_MS = 30_000;
const READY = /^(\d+):M .*Ready to accept connections/m;

const program = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "redis-server"))
  .find((path) => existsSync(path));

/** Why Redis cannot run here, as a test's reason to skip. Undefined when it can. */
export function missingRedis(): string | undefined {
  return program ? undefined : "Not installed: redis-server. On Debian, run apt-get install redis-server.";
}

/** Starts a Redis of its own, which saves nothing. */
export async function startRedis({ port: chosen, cluster }: RedisOptions = {}): Promise<RedisServer> {
  if (!program) throw new Error(missingRedis());
  const port = chosen ?? (await freePort());
  const args = ["--bind", HOST, "--port", String(port), "--save", ""];
  if (cluster) args.push("--cluster-enabled", "yes", "--cluster-announce-ip", HOST);
  if (cluster) args.push("--cluster-port", String(await freePort()));
  const scratch = await mkdtemp(join(tmpdir(), "contextfold-redis-"));
  const child = await startChild(program, args, { scratch, env: {} });

  for (const deadline = Date.now() + START_TIMEOUT_MS; !child.ending() && Date.now() < deadline; ) {
    const pid = Number(READY.exec(child.log())?.[1]);
    if (pid) {
      const send = (signal: NodeJS.Signals) => () => void (child.ending() ?? process.kill(pid, signal));
      const url = `redis://${HOST}:${port}`;
      return { url, port, freeze: send("SIGSTOP"), thaw: send("SIGCONT"), close: child.stop };
    }
    await sleep(10);
  }
  await child.stop();
  throw new Error(`redis-server did not start. The end of its log:\n${child.log()}`);
}
