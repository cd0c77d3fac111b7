import { valueAt } from "@contextfold/core/adapter";
import { routeOf } from "./apis/routes.ts";
import { refuse } from "./apis/vendors.ts";
import { endToEnd, fetchTransport, type Transport } from "./http/transport.ts";
import { createMcp } from "./mcp.ts";
import { checkProxyOptions, type HandlerOptions } from "./options.ts";
import { Relay } from "./relay/relay.ts";
import { upstreamOf } from "./upstream.ts";

export type Handler = (request: Request) => Promise<Response>;

/** Our own routes have a prefix, so that they hide none of the upstream's. */
const OWN = "/_contextfold/";

/** The proxy as a function, for any server that speaks `Request` and `Response`. It does not check who is asking. */
export function createHandler(options: HandlerOptions = {}): Handler {
  checkProxyOptions(options);
  const send = options.fetch ?? fetch;
  return handlerWith(options, { transport: fetchTransport(send), fetch: send });
}

/** `transport` carries the clients' requests, and `fetch` our own. */
export function handlerWith(
  { upstream, routes, ...options }: HandlerOptions,
  { transport, fetch }: { transport: Transport; fetch: typeof globalThis.fetch },
): Handler {
  const targetOf = upstreamOf(upstream);
  const relay = new Relay(options, fetch);
  let mcp: Promise<Handler> | undefined;
  const own = new Map(Object.entries(routes ?? {}))
    .set("health", () => Response.json({ status: "ok" }))
    .set("mcp", async (request) => {
      mcp ??= createMcp();
      return (await mcp)(request);
    });

  return async (request) => {
    const { method, headers, signal } = request;
    const { pathname } = new URL(request.url);
    if (pathname.startsWith(OWN))
      return (
        own.get(pathname.slice(OWN.length))?.(request) ?? refuse(request, 404, "There is no such route.")
      );
    // Over a WebSocket, a client sends only what is new. After this status it falls back to HTTP at once.
    if (/websocket/i.test(headers.get("upgrade") ?? ""))
      return refuse(request, 426, "WebSockets are not served. Use HTTP.");

    const url = targetOf(request);
    if (!url) return refuse(request, 404, "No upstream is known for this request.");
    const route = routeOf(method, url);
    try {
      if (route) return await relay.send({ request, route, url, transport });
      const isEmpty = headers.get("content-length") === "0";
      return await transport(url, {
        method,
        headers: endToEnd(headers),
        body: isEmpty ? null : request.body,
        signal,
      });
    } catch (error) {
      const code = valueAt(error, "cause", "code") ?? valueAt(error, "code");
      const detail = typeof code === "string" ? ` (${code})` : "";
      return refuse(request, 502, `The upstream did not answer${detail}.`);
    }
  };
}
