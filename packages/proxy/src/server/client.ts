import { Readable } from "node:stream";
import { Agent, type Dispatcher, EnvHttpProxyAgent, fetch, request } from "undici";
import { endToEnd, type Transport } from "../http/transport.ts";
import { isLoopback } from "./guard.ts";

export interface Client {
  transport: Transport;
  fetch: typeof globalThis.fetch;
  /** Ends every call that is still under way. */
  destroy(): Promise<unknown>;
}

/** Node gives up after five minutes of silence, which a model on a small machine can exceed. */
const SILENCE_MS = 60 * 60 * 1000;
const WITHOUT_BODY = [204, 205, 304];

/** Unlike `fetch`, its transport adds no header and decodes no reply. */
export function createClient(): Client {
  const limits = { headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS };
  const [direct, proxied] = [new Agent(limits), new EnvHttpProxyAgent(limits)];
  const dispatcherFor = ({ hostname }: URL): Dispatcher => (isLoopback(hostname) ? direct : proxied);
  return {
    async transport(url, { method, headers, body, signal }) {
      const reply = await request(url, {
        method,
        headers: Object.fromEntries(headers),
        body: body instanceof ReadableStream ? Readable.fromWeb(body) : body,
        signal,
        dispatcher: dispatcherFor(url),
      });
      const pairs = Object.entries(reply.headers).flatMap(([name, values = []]) =>
        [values].flat().map((value): [string, string] => [name, value]),
      );
      const isEmpty = method === "HEAD" || WITHOUT_BODY.includes(reply.statusCode);
      if (isEmpty) await reply.body.dump();
      const init = { status: reply.statusCode, headers: endToEnd(new Headers(pairs)) };
      return new Response(isEmpty ? null : Readable.toWeb(reply.body), init);
    },
    fetch: ((url: string, init: { headers: Headers }) =>
      fetch(url, {
        ...init,
        headers: [...init.headers],
        dispatcher: dispatcherFor(new URL(url)),
      })) as unknown as typeof globalThis.fetch,
    destroy: () => Promise.all([direct.destroy(), proxied.destroy()]),
  };
}
