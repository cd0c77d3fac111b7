import type { Compactor } from "../compactor.ts";
import type { Provider } from "../contracts/provider.ts";
import { CompactionError } from "../errors.ts";
import type { ClientOptions } from "../options.ts";
import { isRecord } from "../support/values.ts";
import { compactorsByAccount, withStore } from "./accounts.ts";
import { deferCall, type SdkCall, type SdkCallClass } from "./deferred-call.ts";
import { bindingHeaders } from "./headers.ts";

/** How to wrap the client of an SDK that sends everything through `post` and is cloned by `withOptions`. */
export interface Wrapping<Client, Request, Item> {
  /** The SDK's package, for errors. */
  sdk: string;
  /** The conversation endpoints by path. Each provider is given an unwrapped client, and headers for its calls. */
  routes: Readonly<
    Record<string, (client: Client, headers: Record<string, string>) => Provider<Request, Item>>
  >;
  /** The SDK's request options with more headers. Needed if native compaction has any. */
  addHeaders?(options: object, headers: Record<string, string>): object;
  /** Makes any further change to a wrapped clone. */
  adapt?(wrapped: Client): void;
}

interface Seam {
  post(path: string, options?: PostOptions | PromiseLike<PostOptions>): SdkCall;
  withOptions(options: object): Seam;
}

interface PostOptions {
  body?: unknown;
  headers?: unknown;
  signal?: AbortSignal | null | undefined;
}

type Routes = Map<string, (headers?: Record<string, string>) => Compactor<unknown>>;

/** Client options that cannot lead to another endpoint or account, so a clone with them keeps what was learned. */
const HARMLESS = /^(?:timeout|maxRetries|streamIdleTimeout|logger|logLevel)$/;

const wrappers = new WeakMap<object, { plain: object; routes: Routes }>();

/** A clone of the client whose conversations go through a compactor. So do those of its own clones. */
export function wrapClient<Client extends object, Request, Item>(
  client: Client,
  given: ClientOptions<Request, Item>,
  wrapping: Wrapping<Client, Request, Item>,
): Client {
  const options = withStore(given);
  const first = unwrapped(client);
  const Call = callClassOf(first, wrapping.sdk);

  const connect = (plain: Client): Routes =>
    new Map(
      Object.entries(wrapping.routes).map(([path, provider]) => [
        path,
        compactorsByAccount(options, (headers) => provider(plain, headers)),
      ]),
    );

  const wrap = (plain: Client & Seam, routes: Routes): Client => {
    const wrapped = plain.withOptions({}) as Client & Seam;
    const post = wrapped.post.bind(wrapped);
    wrapped.post = (path, pending) => {
      const compactorFor = routes.get(path.split("?")[0] ?? "");
      if (!compactorFor) return post(path, pending);
      return deferCall(Call, wrapped, async (read) => {
        const call = { ...(await pending) };
        const signal = call.signal ?? undefined;
        try {
          return await compactorFor(bindingHeaders(call.headers)).send(
            snapshot(call.body),
            (body, { headers, ...extra }) => {
              const next = { ...call, ...extra, body };
              return read(post(path, (headers && wrapping.addHeaders?.(next, headers)) ?? next));
            },
            { signal },
          );
        } catch (error) {
          throw signal?.aborted && error === signal.reason ? (abortErrorOf(plain) ?? error) : error;
        }
      });
    };
    wrapped.withOptions = (changes) => {
      // Cloned from `wrapped`, in case the caller has set a property on it.
      const clone: Client & Seam = Object.getPrototypeOf(wrapped).withOptions.call(wrapped, changes);
      const isSameAccount = Object.keys(changes).every((name) => HARMLESS.test(name));
      return wrap(clone, isSameAccount ? routes : connect(clone)) as Client & Seam;
    };
    wrapping.adapt?.(wrapped);
    wrappers.set(wrapped, { plain, routes });
    return wrapped;
  };
  return wrap(first as Client & Seam, connect(first));
}

/** The client behind a wrapped one, or the client itself. A summary must not be compacted in its turn. */
export function unwrapped<Client extends object>(client: Client): Client {
  return (wrappers.get(client)?.plain as Client | undefined) ?? client;
}

/** The compactor that serves a path of a wrapped client. */
export function compactorOf<Request>(client: object, path: string): Compactor<Request> {
  const compactor = wrappers.get(client)?.routes.get(path)?.();
  if (!compactor)
    throw new CompactionError("invalid-option", "compact() takes a client from withCompaction().");
  return compactor;
}

function callClassOf(client: unknown, sdk: string): SdkCallClass {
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

function abortErrorOf(client: object): unknown {
  const AbortError: unknown = Reflect.get(client.constructor, "APIUserAbortError");
  return typeof AbortError === "function" ? Reflect.construct(AbortError, []) : undefined;
}

/** The SDK would have encoded the body by now, and callers append to their history without waiting for the reply. */
function snapshot(body: unknown): unknown {
  if (!isRecord(body)) return body;
  return Object.fromEntries(
    Object.entries(body).map(([name, value]) => [name, Array.isArray(value) ? [...value] : value]),
  );
}
