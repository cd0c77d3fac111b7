import { isSdkStream } from "../send/stream.ts";
import { CompactionError } from "../types/errors.ts";
import { isRecord, parseStructure, valueAt } from "../util/values.ts";

/** What the wrapper uses of a client. */
export interface SdkInternals {
  baseURL: string;
  apiKey: unknown;
  post(path: string, options?: PostOptions | PromiseLike<PostOptions>): SdkCall;
  withOptions(options: object): SdkInternals;
}

export interface PostOptions {
  body?: unknown;
  headers?: unknown;
  query?: unknown;
  signal?: AbortSignal | null | undefined;
}

export function callClassOf(client: unknown, sdk: string): SdkCallClass {
  if (isRecord(client) && typeof client.post === "function" && typeof client.withOptions === "function") {
    // Options that never arrive give an instance of the class without a request.
    const call: unknown = client.post("", new Promise(() => {}));
    if (isRecord(call) && call.responsePromise instanceof Promise && typeof call._thenUnwrap === "function")
      return call.constructor as SdkCallClass;
  }
  throw new CompactionError(
    "invalid-option",
    `withCompaction() cannot hook into this client. It takes a client of "${sdk}", in a version within the adapter's peer range.`,
  );
}

export function abortErrorOf(client: object): unknown {
  const AbortError: unknown = Reflect.get(client.constructor, "APIUserAbortError");
  return typeof AbortError === "function" ? Reflect.construct(AbortError, []) : undefined;
}

/** An unwrapped clone, with a key that the caller has assigned. */
export function cloneOf<Client extends SdkInternals>(client: Client, changes: object, sdk: string): Client {
  const clone: Client = Object.getPrototypeOf(client).withOptions.call(client, changes);
  if (Object.keys(changes).length > 0) return clone;
  if (typeof client.apiKey === "string" && typeof clone.apiKey === "string") clone.apiKey = client.apiKey;
  if (clone.baseURL === client.baseURL) return clone;
  const moved: Client = Object.getPrototypeOf(client).withOptions.call(client, { baseURL: client.baseURL });
  if (moved.baseURL === client.baseURL) return Object.assign(moved, { apiKey: clone.apiKey });
  // A subclass whose constructor takes other options would send conversations to the SDK's default address.
  throw new CompactionError(
    "invalid-option",
    `withCompaction() cannot copy this client: its withOptions() loses the base URL. Give its constructor the options of "${sdk}".`,
  );
}

/** Whether the caller has assigned another address or key since. A key that a function supplies changes by itself. */
export function hasMoved(client: SdkInternals, plain: SdkInternals): boolean {
  const isStatic = typeof Reflect.get(Object(Reflect.get(client, "_options")), "apiKey") !== "function";
  return client.baseURL !== plain.baseURL || (isStatic && client.apiKey !== plain.apiKey);
}

/** What is known of a call once its headers have arrived. */
interface Props {
  options: { stream?: boolean | undefined };
  response?: Response;
}

/** The promise class of the SDKs that have a `post` method. It reads the body only when it is awaited. */
export interface SdkCall extends PromiseLike<unknown> {
  responsePromise: Promise<Props>;
  asResponse(): Promise<unknown>;
  withResponse(): Promise<object>;
  _thenUnwrap(transform: unknown): SdkCall;
}

export type SdkCallClass = new (
  client: object,
  props: Promise<Props>,
  read: () => Promise<unknown>,
) => SdkCall;

/**
 * The SDK's own kind of promise, for a call that cannot start yet and may be made twice. `run` passes each call that
 * it makes through `read`, which waits with the body until the caller asks for it: they may want the raw response.
 * In that case `read` resolves to `undefined`.
 */
export function deferCall(
  Call: SdkCallClass,
  client: object,
  run: (read: (call: SdkCall) => Promise<unknown>) => Promise<unknown>,
): SdkCall {
  const accepted = Promise.withResolvers<Props>();
  const wanted = Promise.withResolvers<"body" | "response">();
  const props: Props = { options: {} };
  let latest: SdkCall;

  const reply = run(async (call) => {
    const own = await call.responsePromise;
    latest = call;
    // The call itself retries a lost body and ends its trace, so the promise around it must not.
    Object.assign(props, own, { retry: undefined, options: { ...own.options, __span: undefined } });
    accepted.resolve(props);
    if ((await wanted.promise) === "response") return undefined;
    if (own.options.stream && own.response) own.response = await withErrorAsEvent(own.response);
    return call;
  });
  reply.catch(accepted.reject);

  const forward = (promise: SdkCall): SdkCall => {
    const unwrap = promise._thenUnwrap.bind(promise);
    promise._thenUnwrap = (transform) => forward(unwrap(transform));
    promise.asResponse = async () => {
      await accepted.promise;
      wanted.resolve("response");
      return latest.asResponse();
    };
    promise.withResponse = async () => {
      const data = await promise;
      return { ...(await latest.withResponse()), data };
    };
    return promise;
  };
  return forward(
    new Call(client, accepted.promise, async () => {
      wanted.resolve("body");
      return (await wanted.promise) === "body" ? reply : latest;
    }),
  );
}

/** Some servers refuse a streamed request with JSON and status 200, which the SDK would read as an empty stream. */
async function withErrorAsEvent(response: Response): Promise<Response> {
  if (!response.headers.get("content-type")?.startsWith("application/json")) return response;
  // Only the first piece is looked at, since others send real events under this content type.
  const [peeked, whole] = response.body?.tee() ?? [];
  const reader = peeked?.getReader();
  const first = new TextDecoder().decode((await reader?.read())?.value);
  reader?.cancel().catch(() => {});
  const body = parseStructure(first);
  return new Response(
    valueAt(body, "error") ? `event: error\ndata: ${JSON.stringify(body)}\n\n` : whole,
    response,
  );
}

/**
 * The events of a call through an SDK that has a `post` method. A reply that was not streamed is the only event, also
 * where a server answers a streamed request with plain JSON.
 */
export async function* eventsOf(call: {
  withResponse(): Promise<{ data: unknown; response: Response }>;
}): AsyncGenerator<unknown> {
  const { data, response } = await call.withResponse();
  if (!isRecord(data) || !(Symbol.asyncIterator in data)) return yield data;

  // The content type does not settle it, since some servers send real events as JSON.
  const mayBeWhole = !response.headers.get("content-type")?.includes("event-stream");
  const body = mayBeWhole
    ? response
        .clone()
        .text()
        .catch(() => "")
    : "";
  let isEmpty = true;
  for await (const event of data as AsyncIterable<unknown>) {
    isEmpty = false;
    yield event;
  }
  const whole = isEmpty && parseStructure(await body);
  if (whole) yield whole;
}

/** Shows `watcher` each event of a stream as it is read. A reply that was not streamed is the only event. */
export function watchEvents(reply: unknown, watcher: (event: unknown) => void): void {
  if (!isSdkStream(reply)) {
    watcher(reply);
    return;
  }
  const iterate = reply.iterator.bind(reply);
  reply.iterator = () => {
    const events = iterate();
    const next = events.next.bind(events);
    events.next = async () => {
      const step = await next();
      if (!step.done) watcher(step.value);
      return step;
    };
    return events;
  };
}
