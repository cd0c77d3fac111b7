const waiting = new WeakMap<AbortSignal, Set<(reason: unknown) => void>>();

/** Settles as `work` does, or rejects as soon as the signal fires, even if the work ignores it. */
export function abortable<Value>(
  work: Value | PromiseLike<Value>,
  signal: AbortSignal | undefined,
): Promise<Value> {
  if (!signal) return Promise.resolve(work);
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    const stopWaiting = onAbort(signal, reject);
    Promise.resolve(work).then(resolve, reject).finally(stopWaiting);
  });
}

/** Keeps the process alive until the work settles. Our other timers do not, so that background work never does. */
export function keepAlive<Value>(work: Promise<Value>): Promise<Value> {
  const timer = setTimeout(() => {}, 2 ** 31 - 1);
  return work.finally(() => clearTimeout(timer));
}

export async function sleep(ms: number, signal: AbortSignal | undefined): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const elapsed = new Promise((resolve) => {
    timer = setTimeout(resolve, ms).unref();
  });
  await abortable(elapsed, signal).finally(() => clearTimeout(timer));
}

/** Adds only one listener for each signal, since Node 22 warns of a leak past ten. */
function onAbort(signal: AbortSignal, callback: (reason: unknown) => void): () => void {
  const callbacks = waiting.get(signal) ?? new Set();
  waiting.set(signal, callbacks.add(callback));
  signal.addEventListener("abort", notify, { once: true });
  return () => {
    callbacks.delete(callback);
    if (callbacks.size === 0) signal.removeEventListener("abort", notify);
  };
}

function notify(this: AbortSignal): void {
  for (const callback of waiting.get(this) ?? []) callback(this.reason);
}

/** `AbortSignal.any` would do, but its weak references keep every history alive until the event loop turns. */
function follow(outer: AbortSignal): { controller: AbortController; unfollow(): void } {
  outer.throwIfAborted();
  const controller = new AbortController();
  return { controller, unfollow: onAbort(outer, (reason) => controller.abort(reason)) };
}

/** Runs `work` with a signal that fires with `outer`, and afterwards, to stop whatever it has left running. */
export async function withScope<Value>(
  outer: AbortSignal,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const { controller, unfollow } = follow(outer);
  try {
    return await work(controller.signal);
  } finally {
    unfollow();
    controller.abort();
  }
}

/**
 * As `withScope`, but calls `onLate` after `ms` and settles as that does. The work then goes on until it ends or `stop`
 * is called, whatever happens to `outer`.
 */
export function withDeadline<Value>(
  outer: AbortSignal,
  ms: number,
  work: (signal: AbortSignal) => Promise<Value>,
  onLate: (running: Promise<Value>, stop: () => void) => Promise<Value>,
): Promise<Value> {
  if (ms === Infinity) return withScope(outer, work);
  const { controller, unfollow } = follow(outer);
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      unfollow();
      resolve(onLate(running, () => controller.abort()));
    }, ms).unref();
    const running = work(controller.signal).finally(() => {
      clearTimeout(timer);
      unfollow();
      controller.abort();
    });
    running.then(resolve, reject);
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
  const { controller, unfollow } = follow(outer);
  const { signal } = controller;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let settled = false;
  const touch = (): void => {
    clearTimeout(timer);
    if (!settled) timer = setTimeout(() => controller.abort(stalled()), stallMs).unref();
  };

  touch();
  try {
    return await abortable(work({ signal, touch, stop: (reason) => controller.abort(reason) }), signal);
  } finally {
    settled = true;
    clearTimeout(timer);
    unfollow();
  }
}
