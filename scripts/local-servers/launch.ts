import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { type Child, startChild } from "./child.ts";
import { buildModel, MODEL, TRAINED_WINDOW } from "./model/index.ts";
import { whyMissing } from "./programs.ts";

export interface LocalServer {
  /** `http://127.0.0.1:PORT`. The OpenAI SDK's base URL is this with `/v1` added. */
  origin: string;
  model: string;
  /** Ends the server and removes its files. */
  close(): Promise<void>;
}

export interface ServerOptions {
  /** The context window in tokens, 4096 by default. */
  window?: number;
}

/** What differs from one server to another. */
interface Recipe {
  program: string;
  /** The command runs in a scratch folder that holds `MODEL_FILE`. */
  command(at: { port: number; window: number }): { args: string[]; env?: Record<string, string> };
  /** Answers 200 once the server is up. */
  healthPath: string;
  setUp?(origin: string, model: Buffer, signal: AbortSignal): Promise<void>;
}

export const HOST = "127.0.0.1";
export const MODEL_FILE = `${MODEL}.gguf`;

const START_TIMEOUT_MS = 60_000;
const POLL_MS = 25;
// Nothing can listen on port 0, so a request for another host fails without leaving the machine.
const DEAD_PROXY = `http://${HOST}:0`;

let model: Buffer | undefined;

export async function launch(recipe: Recipe, { window = 4096 }: ServerOptions): Promise<LocalServer> {
  if (!Number.isInteger(window) || window < 1 || window > TRAINED_WINDOW)
    throw new RangeError(
      `window must be a whole number from 1 to ${TRAINED_WINDOW}, not ${inspect(window)}.`,
    );
  const missing = whyMissing(recipe.program);
  if (missing) throw new Error(missing);

  model ??= buildModel();
  const scratch = await mkdtemp(join(tmpdir(), "contextfold-server-"));
  let child: Child | undefined;
  try {
    await writeFile(join(scratch, MODEL_FILE), model);
    const port = await freePort();
    const { args, env } = recipe.command({ port, window });
    // Nothing is inherited, so the user's own settings for these servers have no effect.
    const isolated = { HOME: scratch, TMPDIR: scratch, HTTP_PROXY: DEAD_PROXY, HTTPS_PROXY: DEAD_PROXY };
    child = await startChild(recipe.program, args, { scratch, env: { ...isolated, ...env } });

    const origin = `http://${HOST}:${port}`;
    const signal = AbortSignal.timeout(START_TIMEOUT_MS);
    await untilHealthy(origin + recipe.healthPath, child, signal);
    await recipe.setUp?.(origin, model, signal);
    return { origin, model: MODEL, close: child.stop };
  } catch (cause) {
    await child?.stop();
    await rm(scratch, { recursive: true, force: true });
    const reason = cause instanceof Error ? cause.message : String(cause);
    const log = child ? `\nThe end of its log:\n${child.log()}` : "";
    throw new Error(`${basename(recipe.program)} did not start: ${reason}${log}`, { cause });
  }
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, HOST);
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

async function untilHealthy(url: string, child: Child, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    if (child.ending()) throw new Error(`it ended with ${child.ending()}.`);
    const response = await fetch(url, { signal }).catch(() => undefined);
    await response?.body?.cancel();
    if (response?.ok) return;
    await sleep(POLL_MS);
  }
  throw new Error(`it was not ready after ${START_TIMEOUT_MS / 1000} seconds.`);
}
