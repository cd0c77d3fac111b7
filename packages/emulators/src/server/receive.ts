import type { IncomingMessage } from "node:http";
import { parseJson } from "../json.ts";
import type { Exchange } from "../types.ts";

const CARRIES_KEY = /authorization|api-key|cookie/;

type Received = Pick<Exchange, "method" | "path" | "headers" | "body" | "bytes">;

/** Reads a request. A body above `maxBytes` is measured and not kept. */
export function receive(request: IncomingMessage, maxBytes: number): Promise<Received> {
  const headers: Record<string, string> = {};
  for (const [name, value] of Object.entries(request.headers)) {
    if (!CARRIES_KEY.test(name)) headers[name] = String(value);
  }
  const [path = ""] = (request.url ?? "").split("?");
  const chunks: Buffer[] = [];
  let bytes = 0;
  return new Promise((resolve, reject) => {
    request.on("error", reject);
    request.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= maxBytes) chunks.push(chunk);
    });
    request.on("end", () => {
      const body = bytes && bytes <= maxBytes ? parseJson(Buffer.concat(chunks).toString()) : undefined;
      resolve({ method: request.method ?? "", path, headers, body, bytes });
    });
  });
}
