import { CompactionError } from "@contextfold/core";
import { checkOptions, isRecord, rules } from "@contextfold/core/adapter";
import type { RedisClient } from "./connection.ts";

export interface RedisStoreOptions {
  /** What `createClient` or `createCluster` returned. Connecting and closing it is up to you. */
  client: RedisClient;
  /** Starts every key, after the client's own `keyPrefix`. Default: `"contextfold:"`. */
  prefix?: string | undefined;
  /** How long a checkpoint or summary is kept after its last use; `false` for ever. Default: 30 days. */
  ttlMs?: number | false | undefined;
  /** Redis counts as down after this long without an answer. Default: 2,000. */
  timeoutMs?: number | undefined;
  /** `"memory"` goes on from what this worker has read and written, with a warning. Default: `"throw"`. */
  whenDown?: "throw" | "memory" | undefined;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const client = rules.withMethods("a client of the redis package", "withCommandOptions", "eval");

export function checkStoreOptions(options: RedisStoreOptions): void {
  // The value is not shown, since a URL given by mistake may hold a password.
  if (!isRecord(options) || !client.accepts(options.client)) {
    throw new CompactionError(
      "invalid-option",
      `Option "client" must be ${client.allowed}, as in redisStore({ client: await createClient({ url }).connect() }).`,
    );
  }
  checkOptions(options, {
    client,
    prefix: rules.anyText,
    ttlMs: rules.either(rules.integer(1), rules.oneOf(false)),
    timeoutMs: rules.integer(1, LONGEST_TIMER_MS),
    whenDown: rules.oneOf("throw", "memory"),
  });
}
