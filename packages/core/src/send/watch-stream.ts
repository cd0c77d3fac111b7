import type { StreamReader } from "../contracts/provider.ts";
import { type Retry, relay } from "./relay.ts";
import type { Attempt, Exchange } from "./send.ts";
import { isSdkStream, isStream } from "./stream-shapes.ts";

/** The attempt's stream, or one like it, whose events are relayed. */
export function watchStream<Request, Item, Reply>(
  { ready, reply: stream }: Attempt<Request, Item, Reply & AsyncIterable<unknown>>,
  exchange: Exchange<Request, Item, Reply>,
  reader: StreamReader,
): AsyncIterable<unknown> {
  const { signal } = ready.options;
  const retry: Retry<Request, Item> = async (sent, result) => {
    const next = await whileAbortable(stream, signal, (signal) => exchange.retry(sent, result, signal));
    if (!next || !isStream(next.reply)) return undefined;
    if (isSdkStream(stream) && isSdkStream(next.reply)) stream.controller = next.reply.controller;
    return { ready: next.ready, reply: next.reply };
  };
  if (!isSdkStream(stream)) return relay({ ready, reply: stream }, reader, retry);

  const { iterator } = stream;
  stream.iterator = async function* () {
    stream.iterator = iterator;
    let isDone = false;
    try {
      yield* relay({ ready, reply: { [Symbol.asyncIterator]: () => stream.iterator() } }, reader, retry);
      isDone = true;
    } finally {
      if (!isDone) stream.controller.abort();
    }
  };
  return stream;
}

/** The SDK aborts a failed stream's controller by itself, so the caller needs another one to stop the retry with. */
async function whileAbortable<Value>(
  stream: unknown,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal | undefined) => Promise<Value>,
): Promise<Value> {
  if (!isSdkStream(stream)) return work(signal);
  const { controller } = stream;
  stream.controller = new AbortController();
  try {
    return await work(AbortSignal.any([stream.controller.signal, ...(signal ? [signal] : [])]));
  } finally {
    stream.controller = controller;
  }
}
