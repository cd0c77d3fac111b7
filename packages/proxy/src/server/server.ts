import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { CompactionError } from "@contextfold/core";
import { type Handler, handlerWith } from "../handler.ts";
import { fetchTransport } from "../http/transport.ts";
import { checkProxyOptions, type ServerOptions } from "../options.ts";
import { isLoopback, onlyFromLoopback } from "./guard.ts";

export interface RunningProxy {
  url: string;
  /** Takes no more connections, and waits up to `drainMs` for the replies under way. Default: 30,000. */
  close(drainMs?: number): Promise<void>;
}

const IDLE_CHECK_MS = 20;

export async function startProxy(given: ServerOptions = {}): Promise<RunningProxy> {
  checkProxyOptions(given);
  const { port = 8787, host = "127.0.0.1", ...options } = given;
  // Those who want only `compactingFetch` do not pay for loading these.
  const [{ serverFor }, { createClient }] = await Promise.all([
    import("./listener.ts"),
    import("./client.ts"),
  ]);
  const client = createClient();
  const { fetch } = options;
  let handler: Handler = handlerWith(options, fetch ? { transport: fetchTransport(fetch), fetch } : client);
  const server = serverFor((request) => handler(request));
  let replies = 0;
  server.on("request", (_, outgoing) => {
    replies++;
    outgoing.once("close", () => replies--);
  });
  await once(server.listen(port, host), "listening");

  const bound = server.address() as AddressInfo;
  if (isLoopback(bound.address)) handler = onlyFromLoopback(handler);
  const close = async (drainMs = 30_000): Promise<void> => {
    // A connection is kept open after its reply, so each is closed as soon as it is idle.
    const idle = setInterval(
      () => (replies > 0 ? server.closeIdleConnections() : server.closeAllConnections()),
      IDLE_CHECK_MS,
    );
    const late = setTimeout(() => server.closeAllConnections(), drainMs);
    await new Promise((resolve) => server.close(resolve));
    clearInterval(idle);
    clearTimeout(late);
    await client.destroy();
  };

  const upstream = URL.parse(String(options.upstream));
  if (isLoopback(upstream?.hostname) && Number(upstream?.port) === bound.port) {
    await close();
    throw new CompactionError("invalid-option", "The upstream is the proxy's own address.");
  }
  const address = bound.family === "IPv6" ? `[${bound.address}]` : bound.address;
  return { url: `http://${address}:${bound.port}`, close };
}
