import { backgroundWork } from "../background/queue.ts";
import { memoryStore } from "../checkpoint/memory-store.ts";
import { type Compactor, createCompactor } from "../compactor.ts";
import type { Provider } from "../contracts/provider.ts";
import type { ClientOptions } from "../options.ts";
import { invalidOption } from "../support/checks.ts";
import { fingerprint } from "../support/hash.ts";
import { Lru, MEBIBYTE } from "../support/lru.ts";
import { isRecord } from "../support/values.ts";

const MAX_ACCOUNTS = 64;

/** Checks that the options are an object, and gives them the store and background work that a client's compactors share. */
export function sharedOptions<Request, Item>(
  options: ClientOptions<Request, Item>,
): ClientOptions<Request, Item> {
  if (!isRecord(options)) throw invalidOption("options", options, "an object");
  const { store, background } = options;
  return {
    ...options,
    store: store ?? memoryStore(),
    background: background === true ? backgroundWork() : background,
  };
}

/**
 * Finds the compactor for a call. A call can name another account in its headers or URL, and chains, lessons and
 * summarizer calls must stay with that account, so each gets its own. Throws at once if an option is wrong.
 */
export function compactorsByAccount<Request, Item, Account extends object>(
  options: ClientOptions<Request, Item>,
  connect: (account: Partial<Account>) => Provider<Request, Item>,
): (account?: Partial<Account>) => Compactor<Request> {
  const create = (account: Partial<Account>): Compactor<Request> =>
    createCompactor({ ...options, provider: connect(account) });
  const own = create({});
  const others = new Lru<Compactor<Request>>(MAX_ACCOUNTS * MEBIBYTE);
  return (account = {}) => {
    if (Object.keys(account).length === 0) return own;
    const key = fingerprint(account);
    const compactor = others.get(key) ?? create(account);
    others.set(key, compactor, MEBIBYTE);
    return compactor;
  };
}

/** Names an endpoint for `NativeCompaction.origin`. A URL may hold a key, so it is hashed. */
export function originOf(...endpoint: unknown[]): string {
  return fingerprint(endpoint).slice(0, 16);
}
