import { randomUUID } from "node:crypto";
import type { Store, StoreCall } from "../contracts/store.ts";
import { abortable, sleep } from "../support/abort.ts";

/** How long a dead worker is waited for. A live one renews its lease well within this. */
const LEASE_MS = 5000;
const RENEWAL_MS = LEASE_MS / 4;
const FIRST_POLL_MS = 10;
const LONGEST_POLL_MS = 250;

export interface LeasedWork<Value> {
  key: string;
  /** How long to wait for a holder that is alive. */
  patienceMs: number;
  /** The outcome, if another worker has stored it. */
  theirs(): Promise<Value | undefined>;
  ours(): Promise<Value>;
}

/** Has only one of the workers that share a store do the work. A lease only saves money, so its faults are warnings. */
export async function underLease<Value>(
  store: Store,
  { key, patienceMs, theirs, ours }: LeasedWork<Value>,
  { signal, warn }: StoreCall,
): Promise<Value> {
  if (!store.lease) return ours();
  const holder = randomUUID();
  const lease = async (ms: number): Promise<boolean | undefined> => {
    try {
      return await abortable(store.lease?.(key, holder, ms, { warn }), AbortSignal.timeout(LEASE_MS));
    } catch {
      return undefined;
    }
  };

  let renewals: ReturnType<typeof setInterval> | undefined;
  let isHeld: boolean | undefined;
  try {
    for (let waited = 0; ; ) {
      isHeld = await abortable(lease(LEASE_MS), signal);
      // Also looked for once the lease is ours: its last holder may have just finished.
      const done = await theirs();
      if (done !== undefined) return done;
      if (isHeld !== false || waited >= patienceMs) break;
      const pause = Math.min(Math.max(waited / 2, FIRST_POLL_MS), LONGEST_POLL_MS);
      await sleep(pause, signal);
      waited += pause;
    }
    if (isHeld === undefined) warn("store-failed", "No lease could be had, so work may be done twice.");
    if (isHeld) renewals = setInterval(() => void lease(LEASE_MS), RENEWAL_MS).unref();
    return await ours();
  } finally {
    clearInterval(renewals);
    if (isHeld) await abortable(lease(0), signal).catch(() => {});
  }
}
