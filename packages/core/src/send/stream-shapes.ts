/** The stream class of most official SDKs. All its methods read from `iterator`. */
export interface SdkStream extends AsyncIterable<unknown> {
  iterator(): AsyncIterator<unknown>;
  controller: AbortController;
}

/** Only these three shapes can be stood in for. Any other stream is handed on as it is, unread. */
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
export function streamLike(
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
      // Events that were never asked for have not taken charge of their source.
      close();
    },
  };
  return Object.setPrototypeOf(
    new ReadableStream(source, { highWaterMark: 0 }),
    Object.getPrototypeOf(model),
  );
}
