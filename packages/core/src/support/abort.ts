/** Settles as `work` does, or rejects as soon as the signal fires, even if the work ignores it. */
export function abortable<Value>(
  work: Value | Promise<Value>,
  signal: AbortSignal | undefined,
): Promise<Value> {
  if (!signal) return Promise.resolve(work);
  return new Promise((resolve, reject) => {
    const onAbort = (): void => reject(signal.reason);
    if (signal.aborted) onAbort();
    else signal.addEventListener("abort", onAbort, { once: true });
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", onAbort));
  });
}

export interface Watchdog {
  /** Fires with the outer signal, on a stall, and on `stop`. */
  signal: AbortSignal;
  /** Reports progress, which restarts the wait. */
  touch(): void;
  stop(reason: Error): void;
}

/** Runs `work`, and gives up with `stalled()` once it has shown no progress for `stallMs`. */
export async function withWatchdog<Value>(
  outer: AbortSignal,
  { stallMs, stalled }: { stallMs: number; stalled(): Error },
  work: (watchdog: Watchdog) => Promise<Value>,
): Promise<Value> {
  outer.throwIfAborted();
  const own = new AbortController();
  const signal = AbortSignal.any([outer, own.signal]);
  let timer: ReturnType<typeof setTimeout> | undefined;
  let settled = false;
  const touch = (): void => {
    clearTimeout(timer);
    if (!settled) timer = setTimeout(() => own.abort(stalled()), stallMs);
  };

  touch();
  try {
    return await abortable(work({ signal, touch, stop: (reason) => own.abort(reason) }), signal);
  } finally {
    settled = true;
    clearTimeout(timer);
  }
}
