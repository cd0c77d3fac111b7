import type { History } from "../history/reader.ts";
import type { BackgroundWork } from "../types/index.ts";
import { keepAlive } from "../util/abort.ts";

/** A value for the `background` option that can be awaited and stopped. */
export function backgroundWork(): BackgroundWork {
  return new BackgroundQueue();
}

/** The work for one conversation, as its newest request shows it. */
export interface Task {
  history: Prefix;
  /** How many steps of all tasks may run at once. */
  concurrency: number;
  /** Writes at most one summary, and resolves to whether there may be more to do. It never rejects. */
  step(signal: AbortSignal): Promise<boolean>;
}

type Prefix = Pick<History, "keys" | "lastModelItem">;

/** Each task holds a history in memory. One that is dropped comes back with its conversation's next request. */
const MAX_WAITING = 64;
/** A program that has received its last reply gets this long to exit, before a background call opens a socket. */
const GRACE_MS = 250;
/** A stream that is dropped unread never ends. */
const LONGEST_REQUEST_MS = 10 * 60 * 1000;

/** Schedules tasks. A conversation runs one step at a time, and steps start only after a request has ended. */
export class BackgroundQueue implements BackgroundWork {
  readonly #waiting = new Map<Task, (isGranted: boolean) => void>();
  readonly #running = new Map<Task, PromiseWithResolvers<void>>();
  readonly #stopper = new AbortController();
  readonly #requests = new Set<() => void>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Drops what was still to be done for an earlier request of this conversation. */
  supersede(history: Prefix): void {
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
   * Registers one of the caller's requests, and returns a function to call when it ends. Steps start when any request
   * ends, because a busy server would otherwise never run them.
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
      await keepAlive(Promise.race([...this.#running.values()].map(({ promise }) => promise)));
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

  /** The timer does not keep the process alive, so a finished program can exit. */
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

/** Histories are compared up to the last model turn, because the caller may drop the messages after it. */
function continues(newer: Prefix, { keys, lastModelItem }: Prefix): boolean {
  const index = lastModelItem < 0 ? keys.length - 1 : lastModelItem;
  return newer.keys[index] === keys[index];
}
