import { isRecord } from "../support/values.ts";

/** A bare SDK encodes a request at once, so callers append to their history without waiting for the reply. */
export function withCopiedLists<Request>(request: Request): Request {
  if (!isRecord(request)) return request;
  const members = Object.entries(request).map(([name, value]) => [
    name,
    Array.isArray(value) ? [...value] : value,
  ]);
  return Object.fromEntries(members);
}
