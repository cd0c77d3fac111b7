import type { Job } from "../run/job.ts";
import { withWatchdog } from "../support/abort.ts";
import { faultOf } from "./check.ts";

/** The summary stored under a key, or else a new one. Concurrent compactions write each only once. */
export function cachedSummary<Request, Item>(
  { kernel, account }: Job<Request, Item>,
  key: string,
  signal: AbortSignal,
  write: (signal: AbortSignal) => Promise<string>,
): Promise<string> {
  const { stallMs, redact } = kernel.settings.summary;
  return kernel.summaries.share(key, signal, async (shared) => {
    // The cache only saves work, so its faults are not the summary's.
    const tolerate = <Value>(operation: () => Promise<Value>): Promise<Value | undefined> =>
      withWatchdog(
        shared,
        { stallMs, stalled: () => new Error("The store did not answer.") },
        operation,
      ).catch(() => {
        shared.throwIfAborted();
        account.warn("store-failed", "The summary cache could not be used.");
        return undefined;
      });

    const known = await tolerate(() => kernel.store.getSummary(key));
    if (typeof known === "string" && !faultOf({ text: known }, Infinity)) return redact(known);
    const summary = await write(shared);
    await tolerate(() => kernel.store.setSummary(key, summary));
    return summary;
  });
}
