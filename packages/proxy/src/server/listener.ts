import { createServer, type Server, type ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { getRequestListener } from "@hono/node-server";
import type { Handler } from "../handler.ts";

/** Longer than the usual idle time of load balancers, which would otherwise send into a closing connection. */
const KEEP_ALIVE_MS = 620_000;
const ALREADY_SENT = { headers: { "x-hono-already-sent": "true" } };

export function serverFor(handler: Handler): Server {
  const listener = getRequestListener(
    async (request, { outgoing }) => {
      await write(await handler(request), outgoing as ServerResponse);
      return new Response(null, ALREADY_SENT);
    },
    { overrideGlobalObjects: false },
  );
  return createServer({ keepAliveTimeout: KEEP_ALIVE_MS, maxHeaderSize: 2 ** 16 }, listener);
}

/** The library would add a content type, and print each broken stream on a terminal that an agent may be using. */
async function write({ status, headers, body }: Response, outgoing: ServerResponse): Promise<void> {
  outgoing.setHeaders(headers).writeHead(status).flushHeaders();
  // A failure destroys the connection, which is how the client learns that the reply is not whole.
  await pipeline(body ?? [], outgoing).catch(() => {});
}
