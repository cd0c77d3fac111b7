import { setMaxListeners } from "node:events";
import { CompactionError, type StoreCall } from "@contextfold/core";

/** The part of a client that the store uses. It is the same under every protocol, module and type mapping. */
export interface RedisClient {
  readonly isOpen: boolean;
  readonly isReady?: boolean;
  withCommandOptions(options: object): {
    eval(script: string, options: { keys: string[]; arguments: string[] }): Promise<unknown>;
  };
}

/** The time limit is counted in ticks, so that a pause of this process is not taken for one of Redis. */
const TICKS = 5;
const ERROR_CODE = /^[A-Z]{3,}(?= )/;

/** Runs scripts within a time limit, and fails at once while it is plain that they would fail. */
export class Connection {
  readonly #client: RedisClient;
  readonly #timeoutMs: number;
  /** Gives up each run under way. They share a queue, so the first to time out ends them all. */
  readonly #waiting = new Set<() => void>();
  /** Runs that were given up and are still unanswered. Anything new would only queue behind them. */
  #overdue = 0;
  #hasTimedOut = false;
  /** By request. One that is refused a lease should not go on to pay for a summary that it cannot store. */
  readonly #failures = new WeakMap<StoreCall["warn"], { error: CompactionError; until: number }>();

  constructor(client: RedisClient, timeoutMs: number) {
    this.#client = client;
    this.#timeoutMs = timeoutMs;
  }

  /** Runs the script once for each batch of keys, all in one round trip. */
  async run(script: string, batches: string[][], values: string[], call?: StoreCall): Promise<unknown[]> {
    this.#throwIfDown(call);
    const unsent = new AbortController();
    setMaxListeners(0, unsent.signal);
    try {
      // The client's own limits and reply types are set aside. Its key prefix still applies.
      const options = { abortSignal: unsent.signal, timeout: 0, rejectInFlight: false, typeMapping: {} };
      const client = this.#client.withCommandOptions(options);
      return await this.#inTime(batches.map((keys) => client.eval(script, { keys, arguments: values })));
    } catch (cause) {
      const code = cause instanceof Error ? ERROR_CODE.exec(cause.message)?.[0] : undefined;
      // A lost connection is not held against the request, since the client may be back in a moment.
      if (!code && !(cause instanceof CompactionError))
        throw failure("The connection to Redis failed.", cause);
      const error = cause instanceof CompactionError ? cause : failure(`Redis refused with ${code}.`, cause);
      if (call) this.#failures.set(call.warn, { error, until: performance.now() + this.#timeoutMs });
      throw error;
    } finally {
      // Takes whatever is still waiting out of the client's offline queue.
      unsent.abort();
    }
  }

  #throwIfDown(call: StoreCall | undefined): void {
    call?.signal?.throwIfAborted();
    const earlier = call && this.#failures.get(call.warn);
    if (earlier && performance.now() < earlier.until) throw earlier.error;
    if (!this.#client.isOpen) throw failure("The Redis client is closed, or connect() was never called.");
    if (this.#overdue > 0 || (this.#hasTimedOut && this.#client.isReady === false)) throw this.#silence();
  }

  /** Each reply restarts the wait, so a long look-up is not taken for silence. */
  async #inTime(replies: Promise<unknown>[]): Promise<unknown[]> {
    const { promise: timedOut, reject } = Promise.withResolvers<never>();
    const giveUp = (): void => {
      this.#hasTimedOut = true;
      this.#overdue++;
      void Promise.allSettled(replies).then(() => this.#overdue--);
      reject(this.#silence());
    };
    let ticks = 0;
    const timer = setInterval(() => {
      if (++ticks >= TICKS) for (const giveUpOne of this.#waiting) giveUpOne();
    }, this.#timeoutMs / TICKS);
    const noteReply = (reply: unknown): unknown => {
      ticks = 0;
      this.#hasTimedOut = false;
      return reply;
    };

    this.#waiting.add(giveUp);
    try {
      return await Promise.race([Promise.all(replies.map((reply) => reply.then(noteReply))), timedOut]);
    } finally {
      this.#waiting.delete(giveUp);
      clearInterval(timer);
    }
  }

  #silence(): CompactionError {
    return failure(`Redis did not answer within ${this.#timeoutMs} ms.`);
  }
}

/** The message is always ours, since a client's may name the server. */
function failure(message: string, cause?: unknown): CompactionError {
  return new CompactionError("store-failed", message, cause === undefined ? undefined : { cause });
}
