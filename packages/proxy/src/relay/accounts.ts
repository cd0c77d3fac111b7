import {
  backgroundWork,
  type ClientOptions,
  type Compactor,
  createCompactor,
  type Store,
} from "@contextfold/core";
import {
  bindingHeaders,
  compactorsByAccount,
  fingerprint,
  isRecord,
  sharedOptions,
  valueAt,
} from "@contextfold/core/adapter";
import { type Connection, type Json, loadProvider, OFFLINE } from "../apis/providers.ts";
import type { Api, Route } from "../apis/routes.ts";
import { readingPieces } from "./reply.ts";

type Options = ClientOptions<Json, Json>;

/** Where a request goes, and as whom. */
interface Account {
  base: string;
  tenant: string;
  /** What our own calls need. A subscription has none, so its token is not even kept in memory. */
  access?: { headers: Record<string, string>; query: [string, string][] } | undefined;
}

/** Below the 60 s that the least patient coding agent waits for a reply's headers. */
const DEADLINE_MS = 40_000;
/** Each tenant has its own rate limit, and must not wait for the summaries of others. */
const TOTAL_CONCURRENCY = 1024;
/** These say how to answer one request. Any other parameter may be a key. */
const OF_ONE_REQUEST = /^(?:alt|beta|\$alt)$/;
const SDK_CREDENTIALS = ["authorization", "x-api-key", "x-goog-api-key"];

/** Finds the compactor for a request. Each account has its own, and all of them share one store. */
export class Accounts {
  readonly store: Store;
  readonly #options: Options;
  readonly #fetch: typeof fetch;
  readonly #finders = new Map<string, Promise<(account: Account) => Compactor<Json>>>();
  readonly #counters = new Map<Api, Compactor<Json>>();

  constructor(given: Options, fetch: typeof globalThis.fetch) {
    const summary = isRecord(given.summary ?? {}) ? { ...given.summary } : given.summary;
    const background = given.background === true ? backgroundWork() : given.background;
    this.#options = sharedOptions({ ...given, background, summary });
    // A wrong option must show now, and not as a warning on every request.
    createCompactor({
      ...this.#options,
      provider: { ...OFFLINE["openai-chat"](), summarize: Promise.reject },
    });
    this.#options.summary = {
      ...summary,
      deadlineMs: summary?.deadlineMs ?? DEADLINE_MS,
      totalConcurrency: summary?.totalConcurrency ?? TOTAL_CONCURRENCY,
    };
    this.store = this.#options.store as Store;
    this.#fetch = fetch;
  }

  /** Keeps tenants apart by a hash of their credentials, and then by the `namespace` option. */
  namespaceOf(url: URL, headers: Headers, request: Json): string {
    const { namespace } = this.#options;
    const own = typeof namespace === "function" ? namespace(request) : namespace;
    return fingerprint([tenantOf(url, headers), own]);
  }

  async compactorFor({ api, base, isCount }: Route, url: URL, headers: Headers): Promise<Compactor<Json>> {
    if (isCount) return this.#counter(api);
    const access = isSubscription(url, headers) ? undefined : accessOf(url, headers);
    const key = `${api} ${Boolean(access)}`;
    const finder = this.#finders.get(key) ?? this.#createFinder(api, Boolean(access));
    this.#finders.set(key, finder);
    return (await finder)({ base, tenant: tenantOf(url, headers), access });
  }

  async #createFinder(api: Api, mayCall: boolean): Promise<(account: Account) => Compactor<Json>> {
    const connect = mayCall ? await loadProvider(api) : OFFLINE[api];
    return compactorsByAccount<Json, Json, Account>(
      mayCall ? this.#options : withoutOwnCalls(this.#options),
      // The first compactor is made for no account, and never used.
      ({ base = "http://localhost", access = { headers: {}, query: [] } }) =>
        readingPieces(connect({ base, fetch: authorized(this.#fetch, access) })),
    );
  }

  /** Gives the view of the last checkpoint, and changes nothing. */
  #counter(api: Api): Compactor<Json> {
    const { store, redact, autoRecall, rank, classifyText, notes } = this.#options;
    const options = { store, redact, autoRecall, rank, classifyText, notes };
    const counter =
      this.#counters.get(api) ?? createCompactor({ ...options, threshold: false, provider: OFFLINE[api]() });
    this.#counters.set(api, counter);
    return counter;
  }
}

function accessOf({ searchParams }: URL, headers: Headers): NonNullable<Account["access"]> {
  return {
    headers: bindingHeaders(headers),
    query: [...searchParams].filter(([name]) => !OF_ONE_REQUEST.test(name)),
  };
}

export function tenantOf(url: URL, given: Headers): string {
  const { headers, query } = accessOf(url, given);
  return fingerprint([
    Object.entries(headers).filter(([name]) => !/beta|host/.test(name)),
    query.filter(([name]) => /key|token|auth/i.test(name)),
  ]);
}

/** The terms of a consumer's plan allow only the vendor's own client to make calls. */
function isSubscription({ pathname }: URL, headers: Headers): boolean {
  const token = `${headers.get("authorization")} ${headers.get("x-api-key")}`;
  return (
    token.includes("sk-ant-oat") ||
    /\boauth-/.test(headers.get("anthropic-beta") ?? "") ||
    headers.has("chatgpt-account-id") ||
    pathname.includes("/backend-api/") ||
    headers.has("copilot-integration-id") ||
    // A Google login is billed to a project only on Vertex AI.
    (token.includes("ya29.") && !pathname.includes("/projects/"))
  );
}

function withoutOwnCalls(options: Options): Options {
  const { summarizer, counter } = options;
  const hasOwnKey =
    typeof summarizer === "function" || valueAt(summarizer, "provider") || valueAt(summarizer, "summarize");
  return {
    ...options,
    summarizer: hasOwnKey ? summarizer : false,
    counter: counter === "exact" ? undefined : counter,
  };
}

/** A `fetch` for an SDK, which sends the account's credentials in place of the SDK's. */
function authorized(send: typeof fetch, access: NonNullable<Account["access"]>): Connection["fetch"] {
  return async (input, init) => {
    const request = new Request(input, init);
    const url = new URL(request.url);
    for (const [name, value] of access.query) url.searchParams.set(name, value);
    const headers = new Headers(request.headers);
    for (const name of SDK_CREDENTIALS) headers.delete(name);
    // The SDK's list of betas already holds the request's.
    for (const [name, value] of Object.entries(access.headers))
      if (!name.includes("beta") || !headers.has(name)) headers.set(name, value);
    const body = request.body && (await request.text());
    // A signal that is derived from the caller's would not fire once this request has been collected.
    const signal = init?.signal ?? request.signal;
    return send(url.href, { method: request.method, headers, body, signal, redirect: "manual" });
  };
}
