import { CompactionError } from "../types/errors.ts";
import type { Observer, RetryKind, SendResult } from "./observe.ts";
import type { OutgoingRequest } from "./request.ts";

export interface SenderDependencies<Reply> {
  prepare(signal: AbortSignal | undefined): Promise<OutgoingRequest>;
  transmit(outgoing: OutgoingRequest): Reply | PromiseLike<Reply>;
  observe: Observer["observe"];
  /** A stream is observed later, while it is read. */
  isStream(reply: unknown): boolean;
}

export interface SendAttempt<Reply> {
  sent: OutgoingRequest;
  reply: Reply;
}

/** Sends one request. Each kind of retry is tried once, and any later error reaches the caller unchanged. */
export class RetryingSender<Reply> {
  readonly #deps: SenderDependencies<Reply>;
  readonly #tried = new Set<RetryKind>();

  constructor(deps: SenderDependencies<Reply>) {
    this.#deps = deps;
  }

  async send(signal: AbortSignal | undefined): Promise<SendAttempt<Reply>> {
    return this.#attempt(await this.#deps.prepare(signal), signal);
  }

  /** Observes the result. Resolves to another attempt if a retry can help. */
  async retry(
    sent: OutgoingRequest,
    result: SendResult,
    signal: AbortSignal | undefined,
  ): Promise<SendAttempt<Reply> | undefined> {
    const kind = this.#deps.observe(sent, result);
    if (!kind || this.#tried.has(kind)) return undefined;
    this.#tried.add(kind);

    const next = await this.#deps.prepare(signal).catch((error: unknown) => {
      if (!(error instanceof CompactionError) || error.cause !== undefined || !("error" in result))
        throw error;
      throw new CompactionError(error.code, error.message, { cause: result.error });
    });
    const isSame =
      next.state.view.checkpoint === sent.state.view.checkpoint &&
      next.maxOutput === sent.maxOutput &&
      next.isAlternated === sent.isAlternated &&
      next.report.chained === sent.report.chained;
    return isSame ? undefined : this.#attempt(next, signal);
  }

  async #attempt(sent: OutgoingRequest, signal: AbortSignal | undefined): Promise<SendAttempt<Reply>> {
    let reply: Reply;
    try {
      reply = await this.#deps.transmit(sent);
    } catch (error) {
      const next = await this.retry(sent, { error }, signal);
      if (next) return next;
      throw error;
    }
    const next = this.#deps.isStream(reply) ? undefined : await this.retry(sent, { reply }, signal);
    return next ?? { sent, reply };
  }
}
