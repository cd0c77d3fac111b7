import type { History } from "../read/history.ts";
import { keepingAlive } from "../support/abort.ts";

/** The summaries that are being written ahead of need. Any number of compactors may share one. */
export interface BackgroundWork {
  /** Resolves once nothing is left to write for the requests so far. It never rejects. */
  idle(): Promise<void>;
  /** Aborts the calls under way and starts no more. Compactions then write their own summaries. */
  stop(): Promise<void>;
}

/** A value for the `background` option that can be awaited and stopped. */
export function backgroundWork(): BackgroundWork {
  return new BackgroundQueue();
}

/** The work for one conversation, as its newest request shows it. */
export interface Task {
  history: Conversation;
  /** How many steps of all tasks may run at once. */
  concurrency: number;
  /** Writes at most one summary, and resolves to whether there may be more to do. It never rejects. */
  step(signal: AbortSignal): Promise<boolean>;
}

type Conversation = Pick<History<unknown, unknown>, "entries" | "keys">;

/** Each task holds a history in memory. One that is dropped comes back with its conversation's next request. */
const MAX_WAITING = 64;
/** Time for a program that has its last reply to end, before a call opens a socket. */
const GRACE_MS = 250;
/** A stream that is dropped unread never ends. */
const LONGEST_REQUEST_MS = 10 * 60 * 1000;

/** Gives tasks their turns: one step at a time for a conversation, and only after a request of the caller's has ended. */
export class BackgroundQueue implements BackgroundWork {
  readonly #waiting = new Map<Task, (isGranted: boolean) => void>();
  readonly #running = new Map<Task, PromiseWithResolvers<void>>();
  readonly #stopper = new AbortController();
  readonly #requests = new Set<() => void>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Drops what was still to be done for an earlier request of this conversation. */
  supersede(history: Conversation): void {
    for (const task of this.#waiting.keys()) if (continues(history, task.history)) this.#answer(task, false);
  }

  /** Each task awaits its own turns, so that it runs in the async context of the request that added it. */
  async serve(task: Task): Promise<void> {
    for (let turn = this.#turn(task); await turn; ) {
      const hasMore = await task.step(this.#stopper.signal);
      const isSuperseded = [...this.#waiting.keys()].some(({ history }) => continues(history, task.history));
      turn = hasMore && !isSuperseded ? this.#turn(task) : Promise.resolve(false);
      this.#running.get(task)?.resolve();
      this.#running.delete(task);
      if (this.#requests.size === 0) this.#wake(0);
    }
  }

  /**
   * Notes a request of the caller's, and returns what notes its end. Steps start when any request ends, or a busy
   * server would never get to them.
   */
  yieldToRequest(): () => void {
    const end = (): void => {
      clearTimeout(limit);
      if (this.#requests.delete(end)) this.#wake(GRACE_MS);
    };
    const limit = setTimeout(end, LONGEST_REQUEST_MS).unref();
    this.#requests.add(end);
    return end;
  }

  async idle(): Promise<void> {
    for (this.#grant(); this.#running.size > 0; this.#grant())
      await keepingAlive(Promise.race([...this.#running.values()].map(({ promise }) => promise)));
  }

  stop(): Promise<void> {
    this.#stopper.abort();
    for (const task of this.#waiting.keys()) this.#answer(task, false);
    return this.idle();
  }

  async #turn(task: Task): Promise<boolean> {
    if (this.#stopper.signal.aborted) return false;
    const [oldest] = this.#waiting.keys();
    if (oldest && this.#waiting.size >= MAX_WAITING) this.#answer(oldest, false);
    return new Promise((answer) => this.#waiting.set(task, answer));
  }

  /** By a timer that holds nothing open: the caller's next request goes first, and a finished program just ends. */
  #wake(ms: number): void {
    if (this.#waiting.size === 0) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#grant();
    }, ms).unref();
  }

  #grant(): void {
    for (const task of this.#waiting.keys()) {
      const running = [...this.#running.keys()];
      if (
        running.length >= task.concurrency ||
        running.some(({ history }) => continues(task.history, history))
      )
        continue;
      this.#running.set(task, Promise.withResolvers());
      this.#answer(task, true);
    }
  }

  #answer(task: Task, isGranted: boolean): void {
    this.#waiting.get(task)?.(isGranted);
    this.#waiting.delete(task);
  }
}

/** Compared up to the last model turn, since what follows it may be a note that the caller drops. */
function continues(newer: Conversation, { entries, keys }: Conversation): boolean {
  const lastTurn = entries.findLastIndex(({ role }) => role === "assistant");
  const index = lastTurn < 0 ? keys.length - 1 : lastTurn;
  return newer.keys[index] === keys[index];
}
