import { underLease } from "../checkpoint/lease.ts";
import type { Job } from "../run/job.ts";
import { withWatchdog } from "../support/abort.ts";
import { sha256 } from "../support/hash.ts";

/** The summary stored under a key, or else a new one. Concurrent compactions write each only once. */
export function cachedSummary<Request, Item>(
  { kernel: { store, settings, summaries, unstored }, account: { warn } }: Job<Request, Item>,
  key: string,
  signal: AbortSignal,
  write: (signal: AbortSignal) => Promise<string>,
): Promise<string> {
  const { stallMs, redact } = settings.summary;
  return summaries.share(key, signal, async (shared) => {
    const call = { signal: shared, warn };
    // The cache only saves work, so its faults are not the summary's.
    const tolerate = <Value>(operation: () => Promise<Value>): Promise<Value | undefined> =>
      withWatchdog(
        shared,
        { stallMs, stalled: () => new Error("The store did not answer.") },
        operation,
      ).catch(() => {
        shared.throwIfAborted();
        warn("store-failed", "The summary cache could not be used.");
        return undefined;
      });

    const theirs = async (): Promise<string | undefined> => {
      const stored = await tolerate(() => store.getSummary(key, call));
      if (typeof stored !== "string") return undefined;
      const summary = stored.slice(stored.indexOf("\n") + 1);
      if (stored === withChecksum(key, summary)) return redact(summary);
      warn("summary-ignored", "A cached summary is damaged, and was ignored.");
      return undefined;
    };
    const ours = async (): Promise<string> => {
      const summary = unstored.get(key) ?? (await write(shared));
      unstored.set(key, summary, 2 * summary.length);
      await tolerate(async () => {
        await store.setSummary(key, withChecksum(key, summary), call);
        unstored.delete(key);
      });
      return summary;
    };
    // A live holder's calls have their own time limit, so the wait needs none.
    return (await theirs()) ?? underLease(store, { key, patienceMs: Infinity, theirs, ours }, call);
  });
}

/** The stored form: a line with the format version and a checksum, then the text. */
function withChecksum(key: string, summary: string): string {
  return `1 ${sha256(key + summary).slice(0, 16)}\n${summary}`;
}
