import { CompactionError } from "../types/errors.ts";
import type { ClientOptions, Compactor, Provider } from "../types/index.ts";
import { fingerprint } from "../util/hash.ts";
import { isPlain, isRecord, pick } from "../util/values.ts";
import { bindingHeaders, carriedHeaders, compactorsOfClient, sharedOptions } from "./accounts.ts";
import {
  abortErrorOf,
  callClassOf,
  cloneOf,
  deferCall,
  hasMoved,
  type PostOptions,
  type SdkInternals,
  watchEvents,
} from "./sdk-internals.ts";

/** How to wrap the client of an SDK that sends everything through `post` and is cloned by `withOptions`. */
export interface Wrapping<Client, Request, Item> {
  /** The SDK's package, for errors. */
  sdk: string;
  /** The conversation endpoints by path. Each provider is given an unwrapped client, and options for its calls. */
  routes: Readonly<Record<string, (client: Client, options: AccountOptions) => Provider<Request, Item>>>;
  /** The endpoint that a request is for, where only the request is at hand. */
  pathOf(request: Request): string;
  /** The SDK's request options with more headers. Needed if native compaction has any. */
  addHeaders?(options: object, headers: Record<string, string>): object;
  /** Makes any further change to a wrapped clone. */
  adapt?(wrapped: Client): void;
  /** May return a function that sees the reply to this request, or each of its events, before the caller does. */
  watch?(request: Request, compactor: Compactor<Request>): ((event: unknown) => void) | undefined;
}

/** The request options that choose an account, and that our own calls on a caller's behalf need too. */
export interface AccountOptions {
  headers?: Record<string, string>;
  query?: Record<string, unknown>;
}

type Routes = Map<string, (account?: AccountOptions) => Compactor<unknown>>;

/** Client options that cannot lead to another endpoint or account, so a clone with them keeps what was learned. */
const HARMLESS = /^(?:timeout|maxRetries|streamIdleTimeout|logger|logLevel)$/;

/** A clone of the client whose conversations go through a compactor. So do those of its own clones. */
export function wrapClient<Client extends object, Request, Item>(
  client: Client,
  given: ClientOptions<Request, Item>,
  wrapping: Wrapping<Client, Request, Item>,
): Client {
  const options = sharedOptions(given);
  const first = unwrapped(client);
  const Call = callClassOf(first, wrapping.sdk);

  const connect = (plain: Client, name: string): Routes =>
    new Map(
      Object.entries(wrapping.routes).map(([path, provider]) => [
        path,
        compactorsOfClient(`${name} ${path}`, options, (account: AccountOptions) => provider(plain, account)),
      ]),
    );

  const wrap = (
    plain: Client & SdkInternals,
    name: string,
    routes: Routes = connect(plain, name),
  ): Client & SdkInternals => {
    const wrapped = cloneOf(plain, {}, wrapping.sdk);
    const post = wrapped.post.bind(wrapped);
    const state = {
      plain,
      name,
      routes,
      compactorFor: (request: Request): Compactor<Request> | undefined =>
        state.routes.get(wrapping.pathOf(request))?.(),
    };
    wrapped.post = (path, pending) => {
      if (hasMoved(wrapped, state.plain)) {
        state.plain = cloneOf(wrapped, {}, wrapping.sdk);
        state.name = nameOfClone(name, pick(wrapped, ["baseURL", "apiKey"]));
        state.routes = connect(state.plain, state.name);
      }
      const compactorFor = state.routes.get(path.split("?")[0] ?? "");
      if (!compactorFor) return post(path, pending);
      return deferCall(Call, wrapped, async (read) => {
        const call = { ...(await pending) };
        const signal = call.signal ?? undefined;
        try {
          const compactor = compactorFor(accountOf(call));
          const request = withCopiedLists(call.body);
          const reply = await compactor.send(
            request,
            (body, { headers, ...extra }) => {
              const next = { ...call, ...extra, body };
              return read(post(path, (headers && wrapping.addHeaders?.(next, headers)) ?? next));
            },
            { signal, headers: carriedHeaders(call.headers) },
          );
          const watcher = wrapping.watch?.(request as Request, compactor);
          if (watcher) watchEvents(reply, watcher);
          return reply;
        } catch (error) {
          throw signal?.aborted && error === signal.reason ? (abortErrorOf(plain) ?? error) : error;
        }
      });
    };
    wrapped.withOptions = (changes) => {
      const clone = cloneOf(wrapped, changes, wrapping.sdk);
      const isSameAccount =
        Object.keys(changes).every((option) => HARMLESS.test(option)) && !hasMoved(wrapped, state.plain);
      if (isSameAccount) return wrap(clone, state.name, state.routes);
      return wrap(clone, nameOfClone(state.name, { ...pick(wrapped, ["baseURL", "apiKey"]), ...changes }));
    };
    wrapping.adapt?.(wrapped);
    markWrapped(wrapped, state);
    return wrapped;
  };
  return wrap(first as Client & SdkInternals, "");
}

/** Servers clone a client for each request. Clones with the same changes get one name, and so keep what was learned. */
function nameOfClone(parent: string, changes: object): string {
  // A function or an instance, such as a custom `fetch`, could send requests anywhere.
  const isData = (value: unknown): boolean =>
    isPlain(value) ? Object.values(value).every(isData) : Object(value) !== value;
  return isData(changes) ? fingerprint([parent, changes]) : crypto.randomUUID();
}

function accountOf(call: PostOptions): AccountOptions {
  const headers = bindingHeaders(call.headers);
  return {
    ...(Object.keys(headers).length > 0 && { headers }),
    ...(isRecord(call.query) && { query: call.query }),
  };
}

/** What is behind a wrapped client. */
export interface Wrapper<Request> {
  readonly plain: object;
  compactorFor(request: Request): Compactor<Request> | undefined;
}

const wrappers = new WeakMap<object, Wrapper<unknown>>();

/** Records what is behind a wrapped client, for `unwrapped` and `compactorOf`. */
export function markWrapped<Request>(wrapped: object, wrapper: Wrapper<Request>): void {
  wrappers.set(wrapped, wrapper);
}

/** The client behind a wrapped one, or the client itself. Summary calls use it, so that they are not compacted. */
export function unwrapped<Client extends object>(client: Client): Client {
  return (wrappers.get(client)?.plain as Client | undefined) ?? client;
}

/** The compactor that serves a request of a wrapped client. */
export function compactorOf<Request>(client: object, request: Request): Compactor<Request> {
  const compactor = wrappers.get(client)?.compactorFor(request);
  if (!compactor)
    throw new CompactionError(
      "invalid-option",
      "compact() and recall() take what withCompaction() returned.",
    );
  return compactor;
}

/** A bare SDK encodes a request at once, so callers append to their history without waiting for the reply. */
export function withCopiedLists<Request>(request: Request): Request {
  if (!isRecord(request)) return request;
  const members = Object.entries(request).map(([name, value]) => [
    name,
    Array.isArray(value) ? [...value] : value,
  ]);
  return Object.fromEntries(members);
}
