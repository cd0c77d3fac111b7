import type { StreamReader } from "../contracts/provider.ts";
import { relay } from "./relay.ts";
import type { Attempt, Exchange } from "./send.ts";
import { isSdkStream, isStream, type SdkStream } from "./stream-shapes.ts";

/** The attempt's stream, or one like it, whose events are relayed. */
export function watchStream<Request, Item, Reply>(
  { ready, reply: stream }: Attempt<Request, Item, Reply & AsyncIterable<unknown>>,
  exchange: Exchange<Request, Item, Reply>,
  reader: StreamReader,
): AsyncIterable<unknown> {
  const { signal } = ready.options;
  const eventsOf = (source: AsyncIterable<unknown>): AsyncGenerator<unknown, void> =>
    relay({ ready, reply: source }, reader, async (sent, result) => {
      const next = await exchange.retry(sent, result, isSdkStream(stream) ? rearm(stream, signal) : signal);
      if (!next || !isStream(next.reply)) return undefined;
      if (isSdkStream(stream) && isSdkStream(next.reply)) stream.controller = next.reply.controller;
      return { ready: next.ready, reply: next.reply };
    });
  if (!isSdkStream(stream)) return eventsOf(stream);

  const { iterator } = stream;
  stream.iterator = async function* () {
    stream.iterator = iterator;
    let isDone = false;
    try {
      yield* eventsOf({ [Symbol.asyncIterator]: () => stream.iterator() });
      isDone = true;
    } finally {
      if (!isDone) stream.controller.abort();
    }
  };
  return stream;
}

/** The SDK aborts a stream's controller when the stream fails, and its helpers take that for the caller's abort. */
function rearm(stream: SdkStream, signal: AbortSignal | undefined): AbortSignal {
  if (stream.controller.signal.aborted) stream.controller = new AbortController();
  return AbortSignal.any([stream.controller.signal, ...(signal ? [signal] : [])]);
}
