import type { Compactor } from "../compactor.ts";
import { CompactionError } from "../errors.ts";

/** What is behind a wrapped client. */
export interface Wrapper<Request> {
  readonly plain: object;
  compactorFor(request: Request): Compactor<Request> | undefined;
}

const wrappers = new WeakMap<object, Wrapper<unknown>>();

/** Notes what is behind a wrapped client, for `unwrapped` and `compactorOf`. */
export function markWrapped<Request>(wrapped: object, wrapper: Wrapper<Request>): void {
  wrappers.set(wrapped, wrapper);
}

/** The client behind a wrapped one, or the client itself. A summary must not be compacted in its turn. */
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
