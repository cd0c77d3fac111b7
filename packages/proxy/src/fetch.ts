import { AsyncLocalStorage } from "node:async_hooks";
import { routeOf } from "./apis/routes.ts";
import { fetchTransport } from "./http/transport.ts";
import { checkProxyOptions, type FetchOptions } from "./options.ts";
import { Relay } from "./relay/relay.ts";

/** A `fetch` that keeps every conversation inside the context window, for any library that takes one. */
export function compactingFetch(options: FetchOptions = {}): typeof fetch {
  checkProxyOptions(options);
  // This is looked up now, so that the result can take the global's place.
  const send = options.fetch ?? fetch;
  // What the caller gives beside the request, such as a dispatcher for a company's proxy, holds for its summaries too.
  const extras = new AsyncLocalStorage<RequestInit | undefined>();
  const relay = new Relay(options, (url, own) => send(url, { ...extras.getStore(), ...own }));

  return async (input, init) => {
    const given = input instanceof Request ? input : undefined;
    const url = URL.parse(given?.url ?? String(input));
    const route = url && routeOf((init?.method ?? given?.method ?? "GET").toUpperCase(), url);
    if (!route) return send(input, init);
    const request = new Request(input, init);
    const transport = fetchTransport(send, { redirect: request.redirect, ...init });
    // A request's own signal stops following the caller's once the request has been collected.
    const signal = init?.signal ?? given?.signal ?? request.signal;
    Object.defineProperty(request, "signal", { value: signal });
    return extras.run(init, () => relay.send({ request, route, url, transport }));
  };
}
