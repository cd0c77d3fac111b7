import { underLease } from "../checkpoint/lease.ts";
import type { Job } from "../run/job.ts";
import { withWatchdog } from "../support/abort.ts";
import { sha256 } from "../support/hash.ts";

/** The summary stored under a key, or else a new one. Concurrent compactions write each only once. */
export function cachedSummary<Request, Item>(
  job: Job<Request, Item>,
  key: string,
  signal: AbortSignal,
  write: (signal: AbortSignal) => Promise<string>,
): Promise<string> {
  const { store, summaries, unstored } = job.kernel;
  return summaries.share(key, signal, async (shared) => {
    const call = { signal: shared, warn: job.account.warn };
    const theirs = (): Promise<string | undefined> => storedSummary(job, key, shared);
    const ours = async (): Promise<string> => {
      const summary = unstored.get(key) ?? (await write(shared));
      unstored.set(key, summary, 2 * summary.length);
      await tolerate(job, shared, async () => {
        await store.setSummary(key, withChecksum(key, summary), call);
        unstored.delete(key);
      });
      return summary;
    };
    // A live holder's calls have their own time limit, so the wait needs none.
    return (await theirs()) ?? underLease(store, { key, patienceMs: Infinity, theirs, ours }, call);
  });
}

export async function storedSummary<Request, Item>(
  job: Job<Request, Item>,
  key: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { store, settings } = job.kernel;
  const { warn } = job.account;
  const stored = await tolerate(job, signal, () => store.getSummary(key, { signal, warn }));
  if (typeof stored !== "string") return undefined;
  const summary = stored.slice(stored.indexOf("\n") + 1);
  if (stored === withChecksum(key, summary)) return settings.summary.redact(summary);
  warn("summary-ignored", "A cached summary is damaged, and was ignored.");
  return undefined;
}

/** The cache only saves work, so its faults are not the summary's. */
function tolerate<Request, Item, Value>(
  { kernel, account }: Job<Request, Item>,
  signal: AbortSignal,
  operation: () => Promise<Value>,
): Promise<Value | undefined> {
  const { stallMs } = kernel.settings.summary;
  const stalled = (): Error => new Error("The store did not answer.");
  return withWatchdog(signal, { stallMs, stalled }, operation).catch(() => {
    signal.throwIfAborted();
    account.warn("store-failed", "The summary cache could not be used.");
    return undefined;
  });
}

/** The stored form: a line with the format version and a checksum, then the text. */
function withChecksum(key: string, summary: string): string {
  return `1 ${sha256(key + summary).slice(0, 16)}\n${summary}`;
}
