/** The stream class of most official SDKs. All its methods read from `iterator`. */
export interface SdkStream extends AsyncIterable<unknown> {
  iterator(): AsyncIterator<unknown>;
  controller: AbortController;
}

/** Only these two shapes can be stood in for. Any other stream is handed on as it is, unread. */
export function isStream(reply: unknown): reply is AsyncIterable<unknown> {
  return hasMethod(reply, Symbol.asyncIterator) && (hasMethod(reply, "next") || isSdkStream(reply));
}

export function isSdkStream(reply: unknown): reply is SdkStream {
  return hasMethod(reply, "iterator") && Reflect.get(Object(reply), "controller") instanceof AbortController;
}

function hasMethod(value: unknown, name: PropertyKey): boolean {
  return typeof Reflect.get(Object(value), name) === "function";
}
