import { access, constants, mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { memoryStore, type Store } from "@contextfold/core";
import { fileStore } from "@contextfold/store-file";
import { redisStore } from "@contextfold/store-redis";
import type { ProxyFlags } from "../commands/proxy-flags.ts";
import { EXIT, Failure, reasonOf } from "../failure.ts";
import type { Io } from "../io.ts";

export interface OpenStore {
  store: Store;
  /** Where it is, in words that hold no secret. */
  place: string;
  close(): void;
}

const DAY_MS = 24 * 60 * 60 * 1000;
const RECONNECT_MS = 500;

export async function openProxyStore(
  { store, redis, expire, observe }: ProxyFlags,
  env: Io["env"],
): Promise<OpenStore> {
  // A view that was never sent must not come into force when the proxy is next started in earnest.
  if (observe) return { store: memoryStore(), place: "memory", close() {} };
  const lifetime = Math.ceil(expire * DAY_MS);
  const url = redis ?? (store ? undefined : env.CONTEXTFOLD_REDIS_URL || undefined);
  if (url !== undefined) return openRedis(url, lifetime);
  const dir = store ?? join(stateFolder(env), "contextfold");
  try {
    await mkdir(dir, { recursive: true, mode: 0o700 });
    await access(dir, constants.W_OK);
  } catch (error) {
    const problem = `cannot write the store ${dir}: ${reasonOf(error)}`;
    if (store) throw new Failure(problem);
    // A container often has no home to write to, and a store only saves work.
    return { store: memoryStore(), place: `memory (${problem})`, close() {} };
  }
  return { store: fileStore({ dir, maxAgeMs: lifetime }), place: dir, close() {} };
}

function stateFolder({ XDG_STATE_HOME = "", LOCALAPPDATA, HOME }: Io["env"]): string {
  if (isAbsolute(XDG_STATE_HOME)) return XDG_STATE_HOME;
  return LOCALAPPDATA || join(HOME || homedir(), ".local", "state");
}

/** The URL is never quoted, since it may hold a password. */
async function openRedis(url: string, ttlMs: number): Promise<OpenStore> {
  if (!/^rediss?:$/.test(URL.parse(url)?.protocol ?? ""))
    throw new Failure("--redis must be a URL that starts with redis:// or rediss://", EXIT.usage);
  const { createClient } = await import("redis");
  let wasConnected = false;
  // A wrong address must show at the start. Later, the proxy goes on from memory until Redis is back.
  const reconnectStrategy = (_: number, cause: Error): number | Error =>
    wasConnected ? RECONNECT_MS : cause;
  const client = createClient({ url, socket: { reconnectStrategy } }).on("error", () => {});
  await client.connect().catch((error: unknown) => {
    throw new Failure(`cannot connect to Redis: ${reasonOf(error)}`);
  });
  wasConnected = true;
  return {
    store: redisStore({ client, ttlMs, whenDown: "memory" }),
    place: "Redis",
    close: () => client.destroy(),
  };
}
