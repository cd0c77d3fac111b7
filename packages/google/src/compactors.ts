import { type ClientOptions, type Compactor, createCompactor, type Provider } from "@contextfold/core";
import { compactorsByAccount } from "@contextfold/core/adapter";
import type { Route } from "./connection.ts";

/** What serves one API of a wrapped client. */
export interface Compactors<Request> {
  forRoute(route: Route): Compactor<Request>;
  /** The view that the request last went out as. A continuation token is only good for the prompt it was made for. */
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
    threshold: false,
  });
  return {
    forRoute: (route) => find(accountOf(route)),
    sameView: async (request) => (await projector.prepare(request)).request,
  };
}

/** There is no telling where a function sends its requests, so each one counts as an account of its own. */
type Account = Route & { fetchId?: string };

const fetchIds = new WeakMap<object, string>();

function accountOf(route: Route): Account {
  if (!route.fetch) return route;
  const fetchId = fetchIds.get(route.fetch) ?? crypto.randomUUID();
  fetchIds.set(route.fetch, fetchId);
  return { ...route, fetchId };
}
