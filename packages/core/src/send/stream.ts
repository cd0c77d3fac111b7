import type { StreamReader } from "../types/index.ts";
import type { Observer, SendResult } from "./observe.ts";
import type { OutgoingRequest } from "./request.ts";
import type { RetryingSender, SendAttempt } from "./retry.ts";

/** A rejection follows the opening events at once. A model that is slow to start must not hold them up for longer. */
const HOLD_MS = 2000;

type Streamed = SendAttempt<AsyncIterable<unknown>>;

export interface StreamDependencies {
  reader: StreamReader;
  observer: Pick<Observer, "observe" | "hasFailed">;
  sender: Pick<RetryingSender<unknown>, "retry">;
  onEnd(): void;
}

/** Returns the stream, or one of the same kind, that is observed as it is read and retried if it fails early. */
export function watchStream(
  { sent, reply: stream }: Streamed,
  deps: StreamDependencies,
): AsyncIterable<unknown> {
  const cancel = new AbortController();
  const retry: Retry = async (failed, result) => {
    const signal = AbortSignal.any([cancel.signal, ...(sent.options.signal ? [sent.options.signal] : [])]);
    const again = (): Promise<SendAttempt<unknown> | undefined> => deps.sender.retry(failed, result, signal);
    const pending = isSdkStream(stream) ? whileAbortable(stream, cancel, signal, again) : again();
    const next = await pending.catch((error: unknown) => {
      if (cancel.signal.aborted) return "aborted" as const;
      throw error;
    });
    // An SDK stream ends without an error on an abort. Only its controller shows what happened.
    if (next === "aborted") return { sent: failed, reply: (async function* () {})() };
    if (!next || !isStream(next.reply)) return undefined;
    if (isSdkStream(stream) && isSdkStream(next.reply)) stream.controller = next.reply.controller;
    return { sent: next.sent, reply: next.reply };
  };
  async function* relayed(reply: AsyncIterable<unknown>): AsyncGenerator<unknown, void> {
    try {
      yield* relay({ sent, reply }, deps, retry);
    } finally {
      deps.onEnd();
    }
  }
  if (!isSdkStream(stream)) {
    const events = cancellable(relayed(stream), cancel);
    if (!(stream instanceof ReadableStream)) return events;
    return streamLike(stream, events, () => void stream.cancel().catch(() => {}));
  }

  const { iterator } = stream;
  async function* once(stream: SdkStream): AsyncGenerator<unknown, void> {
    stream.iterator = iterator;
    let isDone = false;
    try {
      yield* relayed({ [Symbol.asyncIterator]: () => stream.iterator() });
      isDone = true;
    } finally {
      if (!isDone) stream.controller.abort();
    }
  }
  stream.iterator = () => cancellable(once(stream), cancel);
  return stream;
}

/** A generator's `return` waits for the `next` before it. A reader who gives up must not wait for a whole retry. */
function cancellable(
  events: AsyncGenerator<unknown, void>,
  cancel: AbortController,
): AsyncGenerator<unknown, void> {
  const close = events.return.bind(events);
  const next = events.next.bind(events);
  let waiting = 0;
  events.next = () => {
    waiting++;
    return next().finally(() => waiting--);
  };
  events.return = (value) => {
    if (waiting > 0) cancel.abort();
    return close(value);
  };
  return events;
}

type Retry = (sent: OutgoingRequest, result: SendResult) => Promise<Streamed | undefined>;

/** Passes the events on. A stream is retried only if it fails before the caller has seen any event. */
async function* relay(
  { sent, reply: source }: Streamed,
  deps: StreamDependencies,
  retry: Retry,
): AsyncGenerator<unknown, void> {
  const { reader, observer } = deps;
  const result: { reply: unknown; error?: unknown } = { reply: undefined };
  async function* collect(): AsyncGenerator<unknown, void> {
    try {
      for await (const event of source) {
        result.reply = reader.collect(result.reply, event);
        yield event;
      }
    } catch (error) {
      result.error = error;
      throw error;
    }
  }

  const isRejected = (): boolean => result.error !== undefined || observer.hasFailed(sent, result.reply);
  const events = await lookAhead(collect(), (event) => reader.isOpening(event) && !isRejected(), HOLD_MS);
  const failedUnseen = isRejected();
  try {
    const next = failedUnseen ? await retry(sent, result) : undefined;
    if (next) await events.return?.();
    yield* next ? relay(next, deps, retry) : events;
  } finally {
    await events.return?.();
    if (!failedUnseen) observer.observe(sent, result);
  }
}

/**
 * Buffers events while they pass the test, for at most `maxMs` after the first. Resolves to an iterator over all
 * events, which also throws what the source threw.
 */
async function lookAhead<Event>(
  source: AsyncIterator<Event>,
  readsOn: (event: Event) => boolean,
  maxMs: number,
): Promise<AsyncIterableIterator<Event>> {
  const steps: Promise<IteratorResult<Event>>[] = [];
  const late = Promise.withResolvers<undefined>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  for (;;) {
    const step = source.next();
    steps.push(step);
    const result = await Promise.race([step, late.promise]).catch(() => undefined);
    if (!result || result.done || !readsOn(result.value)) break;
    timer ??= setTimeout(() => late.resolve(undefined), maxMs);
  }
  clearTimeout(timer);

  const events: AsyncIterableIterator<Event> = {
    next: () => steps.shift() ?? source.next(),
    async return() {
      const closed = source.return?.().catch(() => {});
      // The source closes only after the step that it is waiting for, and that may take long.
      if (steps.length === 0) await closed;
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]: () => events,
  };
  return events;
}

/** The SDK aborts a failed stream's controller by itself, so the caller needs another one to stop the retry with. */
async function whileAbortable<Value>(
  stream: SdkStream,
  standIn: AbortController,
  signal: AbortSignal,
  work: () => Promise<Value>,
): Promise<Value | "aborted"> {
  const { controller } = stream;
  const { abort } = controller;
  stream.controller = standIn;
  // `toReadableStream` keeps the first controller, and a second abort of that fires no event.
  controller.abort = (reason) => standIn.abort(reason);
  try {
    return await work();
  } catch (error) {
    if (!signal.aborted) throw error;
    abort.call(controller);
    return "aborted";
  } finally {
    controller.abort = abort;
    stream.controller = controller;
  }
}

/** The stream class of most official SDKs. All its methods read from `iterator`. */
interface SdkStream extends AsyncIterable<unknown> {
  iterator(): AsyncIterator<unknown>;
  controller: AbortController;
}

/** Only these three kinds of stream can be wrapped. Any other is passed on unread. */
export function isStream(reply: unknown): reply is AsyncIterable<unknown> {
  return (
    hasMethod(reply, Symbol.asyncIterator) &&
    (hasMethod(reply, "next") || isSdkStream(reply) || reply instanceof ReadableStream)
  );
}

export function isSdkStream(reply: unknown): reply is SdkStream {
  return hasMethod(reply, "iterator") && Reflect.get(Object(reply), "controller") instanceof AbortController;
}

function hasMethod(value: unknown, name: PropertyKey): boolean {
  return typeof Reflect.get(Object(value), name) === "function";
}

/** A stream of these events, of the same subclass of `ReadableStream` as `model`. `close` ends their source. */
function streamLike(
  model: object,
  events: AsyncIterator<unknown>,
  close: () => void,
): AsyncIterable<unknown> {
  const source = {
    async pull(controller: ReadableStreamDefaultController): Promise<void> {
      const { done, value } = await events.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    async cancel(): Promise<void> {
      await events.return?.();
      // If the events were never read, ending them has not closed their source.
      close();
    },
  };
  return Object.setPrototypeOf(
    new ReadableStream(source, { highWaterMark: 0 }),
    Object.getPrototypeOf(model),
  );
}
