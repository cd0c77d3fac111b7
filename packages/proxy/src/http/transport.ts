/** A request on its way to the upstream. */
export interface Outgoing {
  method: string;
  headers: Headers;
  body: Uint8Array<ArrayBuffer> | ReadableStream<Uint8Array> | null;
  signal: AbortSignal;
}

/** Follows no redirect. The reply's body is encoded as its `content-encoding` says. */
export type Transport = (url: URL, request: Outgoing) => Promise<Response>;

/** These describe one connection. */
const HOP_BY_HOP =
  "connection keep-alive proxy-authenticate proxy-authorization proxy-connection te trailer transfer-encoding upgrade host expect".split(
    " ",
  );

export function endToEnd(given: Headers): Headers {
  const headers = new Headers(given);
  const named = given.get("connection")?.match(/[\w-]+/g) ?? [];
  for (const name of [...HOP_BY_HOP, ...named]) headers.delete(name);
  return headers;
}

/** `fetch` decodes a reply but leaves the headers that describe the encoded one, so the client would decode it again. */
export function fetchTransport(send: typeof fetch, init: RequestInit = { redirect: "manual" }): Transport {
  return async (url, request) => {
    const sent = new Headers(request.headers);
    // It has to choose the encodings itself, since it cannot decode all of them.
    sent.delete("accept-encoding");
    const response = await send(url.href, { ...init, ...request, headers: sent, duplex: "half" });
    const headers = endToEnd(response.headers);
    if (headers.has("content-encoding")) headers.delete("content-length");
    headers.delete("content-encoding");
    return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
  };
}
