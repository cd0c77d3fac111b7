// A reply is passed on as the bytes that came. What the compactor needs to learn from is read from a copy.

import type { Transform } from "node:stream";
import { parseStructure, type StreamReader, valueAt } from "@contextfold/core/adapter";
import { createParser } from "eventsource-parser";
import type { WireProvider } from "../apis/providers.ts";
import { decoderFor } from "../http/body.ts";

/** Some bytes of a response, and what is known of the reply once they have been read. */
export interface Piece {
  response: Response;
  bytes: Uint8Array<ArrayBuffer>;
  reply: unknown;
  isLast: boolean;
}

/** Of a larger event or reply, nothing is learned. */
const MAX_READ = 16 * 2 ** 20;

/** A rejection as the SDKs throw it, which is how the adapters read one. */
class Rejection extends Error {
  readonly status: number;
  readonly error: unknown;

  constructor(status: number, body: string) {
    super(body);
    this.status = status;
    this.error = parseStructure(body);
  }
}

/** The reply to another request than the compactor knows of. It would mislead it, so only its bill is read. */
export class BillOnly {
  readonly reply: unknown;
  /** It gives no reason, so that nothing is learned from it or retried. */
  readonly failure: Error | undefined;

  constructor(reply: unknown, hasFailed: boolean) {
    this.reply = reply;
    this.failure = hasFailed ? new Error("The upstream refused the request.") : undefined;
  }
}

/** The provider, for a compactor that is given every response as a stream of pieces. */
export function readingPieces(provider: WireProvider): WireProvider {
  return {
    ...provider,
    stream: { isOpening: () => false, collect: (_, piece) => valueAt(piece, "reply") },
    billed: (reply) => provider.billed?.(reply instanceof BillOnly ? reply.reply : reply),
    failure(reply) {
      if (reply instanceof BillOnly) return reply.failure;
      return reply instanceof Rejection ? reply : provider.failure?.(reply);
    },
  };
}

/**
 * The pieces of a response. The first is held back until the reply has begun, or for `holdMs`, so that a rejection can
 * still be retried. After an abort they just end.
 */
export async function* piecesOf(
  response: Response,
  { reader, holdMs, signal }: { reader: StreamReader | undefined; holdMs: number; signal: AbortSignal },
): AsyncGenerator<Piece, void> {
  const source = (response.body ?? new Blob([]).stream()).getReader();
  const copy = new ReplyCopy(response, reader);
  const read = async (): Promise<Uint8Array | undefined> => {
    const { value } = await source.read();
    await copy.read(value);
    return value;
  };
  const timeUp = Promise.withResolvers<"late">();
  const timer = setTimeout(timeUp.resolve, holdMs, "late");
  let isHolding = true;
  let held: Uint8Array[] = [];
  let reading: Promise<Uint8Array | undefined> | undefined;
  try {
    for (let isLast = false; !isLast; ) {
      reading ??= read();
      const chunk: Uint8Array | "late" | undefined = await (isHolding
        ? Promise.race([reading, timeUp.promise])
        : reading);
      if (chunk !== "late") reading = undefined;
      if (typeof chunk === "object") held.push(chunk);
      isLast = chunk === undefined;
      isHolding &&= typeof chunk === "object" && !copy.hasBegun;
      if (isHolding) continue;
      yield { response, bytes: Buffer.concat(held), reply: copy.reply, isLast };
      held = [];
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    clearTimeout(timer);
    source.cancel().catch(() => {});
  }
}

/** Puts a reply together from the bytes of a response. Whatever goes wrong here, the response is not affected. */
class ReplyCopy {
  reply: unknown;
  /** Whether the model's answer has begun, or it can no longer be told. */
  hasBegun = false;
  readonly #response: Response;
  readonly #reader: StreamReader | undefined;
  readonly #text = new TextDecoder();
  readonly #events = createParser({
    onEvent: ({ data }) => this.#collect(parseStructure(data)),
    onError: ({ type }) => type === "max-buffer-size-exceeded" && this.#giveUp(),
    maxBufferSize: MAX_READ,
  });
  #decoder: Transform | undefined;
  /** The text so far, unless it has turned out to be a stream of events. */
  #whole: string | undefined = "";
  #isReading = true;

  constructor(response: Response, reader: StreamReader | undefined) {
    this.#response = response;
    this.#reader = reader;
    try {
      this.#decoder = decoderFor(response.headers)
        ?.on("data", (bytes: Uint8Array) => this.#add(bytes))
        .on("error", () => this.#giveUp());
    } catch {
      this.#giveUp();
    }
  }

  /** Takes the next bytes, or `undefined` at the end. */
  async read(bytes: Uint8Array | undefined): Promise<void> {
    const decoder = this.#decoder;
    if (!this.#isReading) return;
    if (decoder && !decoder.closed) {
      const { promise, resolve } = Promise.withResolvers<unknown>();
      decoder.once("close", resolve);
      if (bytes) decoder.write(bytes, resolve);
      else decoder.end();
      await promise;
      decoder.off("close", resolve);
    } else if (bytes && !decoder) this.#add(bytes);
    if (!bytes && this.#whole !== undefined) this.#readWhole(this.#whole);
  }

  #add(bytes: Uint8Array): void {
    const text = this.#text.decode(bytes, { stream: true });
    // The content type does not settle it, since servers send each of the two under the other's.
    if (this.#whole === "" && this.#response.ok && /^\s*[^\s[{]/.test(text)) this.#whole = undefined;
    if (this.#whole === undefined) this.#events.feed(text);
    else if (this.#whole.length > MAX_READ) this.#giveUp();
    else this.#whole += this.#whole ? text : text.trimStart();
  }

  #readWhole(text: string): void {
    const whole = this.#response.ok ? parseStructure(text) : new Rejection(this.#response.status, text);
    // Gemini streams a JSON list unless it is asked for events.
    if (Array.isArray(whole)) for (const event of whole) this.#collect(event);
    else this.reply = whole;
  }

  #collect(event: unknown): void {
    if (event === undefined || valueAt(this.reply, "error")) return;
    // The SDKs throw such an event, so the adapters' readers never meet one.
    const isError = Boolean(valueAt(event, "error"));
    this.reply = isError ? event : this.#reader?.collect(this.reply, event);
    this.hasBegun ||= isError || !(valueAt(event, "type") === "ping" || this.#reader?.isOpening(event));
  }

  #giveUp(): void {
    this.#isReading = false;
    this.hasBegun = true;
    this.#whole = undefined;
    this.#decoder?.destroy();
  }
}

/** The response for the client. `first` has been taken from `rest`. */
export async function responseOf(
  first: Piece,
  rest: AsyncIterator<Piece> | undefined,
  { added, signal, abort }: { added: Record<string, string>; signal: AbortSignal; abort(): void },
): Promise<Response> {
  const { status, statusText, body } = first.response;
  const headers = new Headers(first.response.headers);
  for (const [name, value] of Object.entries(added)) if (!headers.has(name)) headers.set(name, value);
  const init = { status, statusText, headers };
  if (first.isLast || !rest) {
    await rest?.next();
    return new Response(body && first.bytes, init);
  }
  const source = {
    start: (controller: ReadableStreamDefaultController) => controller.enqueue(first.bytes),
    async pull(controller: ReadableStreamDefaultController): Promise<void> {
      const { done, value } = await rest.next();
      signal.throwIfAborted();
      if (done) controller.close();
      else controller.enqueue(value.bytes);
    },
    async cancel(): Promise<void> {
      abort();
      await rest.return?.();
    },
  };
  return new Response(new ReadableStream(source), init);
}
