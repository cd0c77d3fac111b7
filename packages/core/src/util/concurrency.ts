import { abortable } from "./abort.ts";

interface Flight<Value> {
  result: Promise<Value>;
  controller: AbortController;
  waiting: number;
}

/** Lets concurrent callers share one piece of work. The work is aborted only when all of them have left. */
export class SingleFlight<Value> {
  readonly #flights = new Map<string, Flight<Value>>();

  async share(
    key: string,
    signal: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<Value>,
  ): Promise<Value> {
    signal?.throwIfAborted();
    const flight = this.#flights.get(key) ?? this.#start(key, work);
    flight.waiting++;
    try {
      return await abortable(flight.result, signal);
    } finally {
      if (--flight.waiting === 0) {
        this.#end(key, flight);
        if (signal?.aborted) {
          flight.controller.abort(signal.reason);
          // The last caller waits for the work to stop, so that its `end` event comes first.
          await flight.result.catch(() => {});
        }
      }
    }
  }

  #start(key: string, work: (signal: AbortSignal) => Promise<Value>): Flight<Value> {
    const controller = new AbortController();
    // Started a tick later, so that the flight is registered before the work can call back in.
    const result = Promise.resolve(controller.signal)
      .then(work)
      .finally(() => this.#end(key, flight));
    const flight: Flight<Value> = { result, controller, waiting: 0 };
    this.#flights.set(key, flight);
    return flight;
  }

  #end(key: string, flight: Flight<Value>): void {
    if (this.#flights.get(key) === flight) this.#flights.delete(key);
  }
}

export type Limit = <Value>(signal: AbortSignal, work: () => Promise<Value>) => Promise<Value>;

/** Runs at most `concurrency` pieces of work at a time, in the order they were added. An abort ends the wait. */
export function createLimit(concurrency: number): Limit {
  const waiting = new Set<() => void>();
  let running = 0;
  const release = (): void => {
    const [next] = waiting;
    if (next && waiting.delete(next)) next();
    else running--;
  };
  return async (signal, work) => {
    if (running < concurrency) running++;
    else {
      const { promise, resolve } = Promise.withResolvers<void>();
      waiting.add(resolve);
      await abortable(promise, signal).catch((error: unknown) => {
        if (!waiting.delete(resolve)) release();
        throw error;
      });
    }
    return work().finally(release);
  };
}
