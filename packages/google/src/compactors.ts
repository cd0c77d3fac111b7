import { type ClientOptions, type Compactor, createCompactor, type Provider } from "@contextfold/core";
import { compactorsByAccount } from "@contextfold/core/adapter";
import type { Route } from "./connection.ts";

/** The compactors for one API of a wrapped client. */
export interface Compactors<Request> {
  forRoute(route: Route): Compactor<Request>;
  /** Rebuilds the view that was last sent, because a continuation token is valid only for the same prompt. */
  sameView(request: Request): Promise<Request>;
}

export function compactors<Request, Item>(
  options: ClientOptions<Request, Item>,
  connect: (route: Route) => Provider<Request, Item>,
): Compactors<Request> {
  const find = compactorsByAccount(options, ({ fetchId: _, ...route }: Account) => connect(route));
  const { format, classifyError } = connect({});
  const projector = createCompactor({
    provider: { format, classifyError },
    store: options.store,
    namespace: options.namespace,
    pin: options.pin,
    notes: options.notes,
    redact: options.redact,
    threshold: false,
  });
  return {
    forRoute: (route) => find(accountOf(route)),
    sameView: async (request) => (await projector.prepare(request)).request,
  };
}

/** A custom `fetch` could send its requests anywhere, so each one counts as a separate account. */
type Account = Route & { fetchId?: string };

const fetchIds = new WeakMap<object, string>();

function accountOf(route: Route): Account {
  if (!route.fetch) return route;
  const fetchId = fetchIds.get(route.fetch) ?? crypto.randomUUID();
  fetchIds.set(route.fetch, fetchId);
  return { ...route, fetchId };
}
