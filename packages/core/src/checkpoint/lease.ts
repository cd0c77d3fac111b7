import type { Store, StoreCall } from "../types/index.ts";
import { abortable, sleep, withWatchdog } from "../util/abort.ts";

/** How long a dead worker is waited for. A live one renews its lease well within this. */
const LEASE_MS = 5000;
const RENEWAL_MS = LEASE_MS / 4;
/** A lease expires by itself, so we do not wait long for its release. */
const RELEASE_MS = 1000;
const FIRST_POLL_MS = 10;
const LONGEST_POLL_MS = 250;

export interface LeasedWork<Value> {
  key: string;
  /** How long to wait for a holder that is alive. */
  maxWaitMs: number;
  /** The outcome, if another worker has stored it. */
  readResult(): Promise<Value | undefined>;
  compute(): Promise<Value>;
}

/** Lets one of the workers that share a store do the work. A lease only saves money, so its failures are warnings. */
export async function withLease<Value>(
  store: Store,
  { key, maxWaitMs, readResult, compute }: LeasedWork<Value>,
  { signal, warn }: StoreCall,
): Promise<Value> {
  if (!store.lease) return compute();
  const holder = crypto.randomUUID();
  const lease = new Lease((ms) =>
    within(LEASE_MS, undefined, async (limit) => store.lease?.(key, holder, ms, { signal: limit, warn })),
  );
  try {
    for (const start = performance.now(); ; ) {
      const isHeld = await abortable(lease.take(), signal);
      // The result is also read after we get the lease, because the last holder may have just finished.
      const done = await readResult();
      if (done !== undefined) return done;
      if (isHeld === undefined) warn("store-failed", "No lease could be had, so work may be done twice.");
      const waited = performance.now() - start;
      if (isHeld !== false || waited >= maxWaitMs) return await compute();
      await sleep(Math.min(Math.max(waited / 2, FIRST_POLL_MS), LONGEST_POLL_MS), signal);
    }
  } finally {
    const released = lease.release();
    await within(RELEASE_MS, signal, () => released);
  }
}

/** Sends one store call at a time, so that a late grant or renewal cannot arrive after the release. */
class Lease {
  readonly #ask: (ms: number) => Promise<boolean | undefined>;
  #lastAnswer: Promise<unknown> | undefined;
  #renewal: ReturnType<typeof setTimeout> | undefined;
  #wasGranted = false;

  constructor(ask: (ms: number) => Promise<boolean | undefined>) {
    this.#ask = ask;
  }

  /** Once granted, the lease is renewed until it is released. Resolves to `undefined` if the store fails. */
  take(): Promise<boolean | undefined> {
    const answer = this.#ask(LEASE_MS).then((isHeld) => {
      if (isHeld) this.#wasGranted = true;
      if (this.#wasGranted) this.#renewal = setTimeout(() => void this.take(), RENEWAL_MS).unref();
      return isHeld;
    });
    this.#lastAnswer = answer;
    return answer;
  }

  async release(): Promise<void> {
    await this.#lastAnswer;
    clearTimeout(this.#renewal);
    if (this.#wasGranted) await this.#ask(0);
  }
}

/** What the work resolves to, or `undefined` if it fails, takes too long or is aborted. */
function within<Value>(
  stallMs: number,
  signal: AbortSignal | undefined,
  work: (limit: AbortSignal) => Promise<Value>,
): Promise<Value | undefined> {
  const limit = { stallMs, stalled: () => new Error("The store did not answer.") };
  const outer = signal ?? new AbortController().signal;
  return withWatchdog(outer, limit, (watchdog) => work(watchdog.signal)).catch(() => undefined);
}
