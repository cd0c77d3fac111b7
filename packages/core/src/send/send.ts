import { CompactionError } from "../errors.ts";
import { observe, type Remedy, type SendResult } from "./observe.ts";
import type { Ready } from "./ready.ts";
import { isStream } from "./stream-shapes.ts";

export interface Sender<Request, Item, Reply> {
  prepare(signal: AbortSignal | undefined): Promise<Ready<Request, Item>>;
  transmit(ready: Ready<Request, Item>): Reply | PromiseLike<Reply>;
}

export interface Transmission<Request, Item, Reply> {
  ready: Ready<Request, Item>;
  reply: Reply;
}

/** Sends one request. Each remedy is tried once, and whatever fails after that reaches the caller untouched. */
export class Delivery<Request, Item, Reply> {
  readonly #sender: Sender<Request, Item, Reply>;
  readonly #tried = new Set<Remedy>();

  constructor(sender: Sender<Request, Item, Reply>) {
    this.#sender = sender;
  }

  async start(signal: AbortSignal | undefined): Promise<Transmission<Request, Item, Reply>> {
    return this.#attempt(await this.#sender.prepare(signal), signal);
  }

  /** Learns from the result. Resolves to another attempt, if there is a remedy for it. */
  async retry(
    sent: Ready<Request, Item>,
    result: SendResult,
    signal: AbortSignal | undefined,
  ): Promise<Transmission<Request, Item, Reply> | undefined> {
    const remedy = observe(sent, result);
    if (!remedy || this.#tried.has(remedy)) return undefined;
    this.#tried.add(remedy);

    const next = await this.#sender.prepare(signal).catch((error: unknown) => {
      if (!(error instanceof CompactionError) || error.cause !== undefined || !("error" in result))
        throw error;
      throw new CompactionError(error.code, error.message, { cause: result.error });
    });
    const isSame =
      next.view.checkpoint === sent.view.checkpoint &&
      next.maxOutput === sent.maxOutput &&
      next.isAlternated === sent.isAlternated &&
      next.report.chained === sent.report.chained;
    return isSame ? undefined : this.#attempt(next, signal);
  }

  async #attempt(
    ready: Ready<Request, Item>,
    signal: AbortSignal | undefined,
  ): Promise<Transmission<Request, Item, Reply>> {
    let reply: Reply;
    try {
      reply = await this.#sender.transmit(ready);
    } catch (error) {
      const next = await this.retry(ready, { error }, signal);
      if (next) return next;
      throw error;
    }
    // A stream has yet to be read, and its reader calls `retry`.
    const next = isStream(reply) ? undefined : await this.retry(ready, { reply }, signal);
    return next ?? { ready, reply };
  }
}
