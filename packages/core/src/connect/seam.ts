import { CompactionError } from "../errors.ts";
import { isRecord } from "../support/values.ts";
import type { SdkCall, SdkCallClass } from "./deferred-call.ts";

/** What the wrapper uses of a client. */
export interface Seam {
  baseURL: string;
  apiKey: unknown;
  post(path: string, options?: PostOptions | PromiseLike<PostOptions>): SdkCall;
  withOptions(options: object): Seam;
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
export function cloneOf<Client extends Seam>(client: Client, changes: object, sdk: string): Client {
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
export function hasMoved(client: Seam, plain: Seam): boolean {
  const isStatic = typeof Reflect.get(Object(Reflect.get(client, "_options")), "apiKey") !== "function";
  return client.baseURL !== plain.baseURL || (isStatic && client.apiKey !== plain.apiKey);
}
