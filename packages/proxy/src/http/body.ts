import type { Transform } from "node:stream";
import zlib from "node:zlib";

export class TooLargeError extends Error {}

const DECODERS: ReadonlyMap<string, () => Transform> = new Map<string, () => Transform>([
  ["gzip", zlib.createGunzip],
  ["x-gzip", zlib.createGunzip],
  ["deflate", zlib.createInflate],
  ["br", zlib.createBrotliDecompress],
  ["zstd", zlib.createZstdDecompress],
]);

/** `undefined` for a body that is not encoded. Throws for an encoding that is not known. */
export function decoderFor(headers: Headers): Transform | undefined {
  const encoding = headers.get("content-encoding")?.toLowerCase() ?? "identity";
  if (encoding === "identity") return undefined;
  const create = DECODERS.get(encoding);
  if (!create) throw new Error("Its content encoding is not known.");
  return create();
}

export async function readBody(request: Request, limit: number): Promise<Buffer<ArrayBuffer>> {
  const stated = Number(request.headers.get("content-length") ?? Number.NaN);
  if (stated > limit) throw new TooLargeError();
  // Cancelling the body would close the connection before the refusal has been sent.
  if (Number.isNaN(stated) && request.body)
    return collect(request.body.values({ preventCancel: true }), limit);
  return Buffer.from(await request.arrayBuffer());
}

export async function decodeBody(bytes: Buffer, headers: Headers, limit: number): Promise<Buffer> {
  const decoder = decoderFor(headers);
  return decoder ? collect(decoder.end(bytes), limit) : bytes;
}

async function collect(source: AsyncIterable<Uint8Array>, limit: number): Promise<Buffer<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > limit) throw new TooLargeError();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
