import type { Store } from "@contextfold/core";
import { Connection } from "./connection.ts";
import { withMemory } from "./fallback.ts";
import { checkStoreOptions, type RedisStoreOptions } from "./options.ts";
import { sharedStore } from "./shared-store.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

/** Keeps checkpoints and summaries in Redis, so that any worker can take any turn of a conversation. */
export function redisStore(options: RedisStoreOptions): Store {
  checkStoreOptions(options);
  const { client, prefix = "contextfold:", ttlMs = 30 * DAY_MS, timeoutMs = 2000, whenDown } = options;
  const shared = sharedStore(new Connection(client, timeoutMs), prefix, ttlMs);
  return whenDown === "memory" ? withMemory(shared) : shared;
}
