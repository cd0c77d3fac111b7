import type { StreamReader } from "../contracts/provider.ts";
import { type Retry, relay } from "./relay.ts";
import type { Delivery, Transmission } from "./send.ts";
import { isSdkStream, isStream, type SdkStream, streamLike } from "./stream-shapes.ts";

/** The attempt's stream, or one like it, whose events are relayed. */
export function watchStream<Request, Item, Reply>(
  { ready, reply: stream }: Transmission<Request, Item, Reply & AsyncIterable<unknown>>,
  delivery: Delivery<Request, Item, Reply>,
  reader: StreamReader,
  onEnd: () => void,
): AsyncIterable<unknown> {
  const { signal } = ready.options;
  const retry: Retry<Request, Item> = async (sent, result) => {
    const again = (
      signal: AbortSignal | undefined,
    ): Promise<Transmission<Request, Item, Reply> | undefined> => delivery.retry(sent, result, signal);
    const next = await (isSdkStream(stream) ? whileAbortable(stream, signal, again) : again(signal));
    // The SDK's streams end quietly on an abort, and leave it to their controller to tell.
    if (next === "aborted") return { ready: sent, reply: (async function* () {})() };
    if (!next || !isStream(next.reply)) return undefined;
    if (isSdkStream(stream) && isSdkStream(next.reply)) stream.controller = next.reply.controller;
    return { ready: next.ready, reply: next.reply };
  };
  async function* relayed(reply: AsyncIterable<unknown>): AsyncGenerator<unknown, void> {
    try {
      yield* relay({ ready, reply }, reader, retry);
    } finally {
      onEnd();
    }
  }
  if (!isSdkStream(stream)) {
    const events = relayed(stream);
    if (!(stream instanceof ReadableStream)) return events;
    return streamLike(stream, events, () => void stream.cancel().catch(() => {}));
  }

  const { iterator } = stream;
  stream.iterator = async function* () {
    stream.iterator = iterator;
    let isDone = false;
    try {
      yield* relayed({ [Symbol.asyncIterator]: () => stream.iterator() });
      isDone = true;
    } finally {
      if (!isDone) stream.controller.abort();
    }
  };
  return stream;
}

/** The SDK aborts a failed stream's controller by itself, so the caller needs another one to stop the retry with. */
async function whileAbortable<Value>(
  stream: SdkStream,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value | "aborted"> {
  const { controller } = stream;
  stream.controller = new AbortController();
  const signal = AbortSignal.any([stream.controller.signal, ...(outer ? [outer] : [])]);
  try {
    return await work(signal);
  } catch (error) {
    if (!signal.aborted) throw error;
    controller.abort();
    return "aborted";
  } finally {
    stream.controller = controller;
  }
}
