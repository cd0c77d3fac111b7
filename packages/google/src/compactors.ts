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
  let wanted: Route = {};
  const find = compactorsByAccount(options, () => connect(wanted));
  const { format, classifyError } = connect({});
  const projector = createCompactor({
    provider: { format, classifyError },
    store: options.store,
    namespace: options.namespace,
    pin: options.pin,
    threshold: false,
  });
  return {
    forRoute(route) {
      wanted = route;
      return find(accountOf(route));
    },
    sameView: async (request) => (await projector.prepare(request)).request,
  };
}

const fetchIds = new WeakMap<object, string>();

function accountOf({ fetch, ...route }: Route): Record<string, string> {
  // There is no telling where a function sends its requests.
  if (fetch && !fetchIds.has(fetch)) fetchIds.set(fetch, crypto.randomUUID());
  const members = Object.entries({ ...route, ...(fetch && { fetch: fetchIds.get(fetch) }) });
  return Object.fromEntries(members.map(([name, value]) => [name, JSON.stringify(value)]));
}
