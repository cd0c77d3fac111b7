import { CompactionError } from "@contextfold/core";
import { isRecord } from "@contextfold/core/adapter";
import { forAccount, providerOrigin } from "./apis/vendors.ts";
import type { HandlerOptions } from "./options.ts";

/** Returns a function that says where a request goes. Nothing in a request can name a server of its own. */
export function upstreamOf(upstream: HandlerOptions["upstream"]): (request: Request) => URL | undefined {
  if (!isRecord(upstream)) {
    const fixed = upstream === undefined ? undefined : checked(upstream).origin;
    return (request) => {
      const { pathname, search } = new URL(request.url);
      const origin = fixed ?? providerOrigin(request);
      return origin ? forAccount(new URL(origin + pathname + search), request.headers) : undefined;
    };
  }
  const bases = new Map(
    Object.entries(upstream).map(([name, url]) => [name, checked(url).href.replace(/\/+$/, "")]),
  );
  return (request) => {
    const { pathname, search } = new URL(request.url);
    const [, name = "", rest] = /^\/([^/]*)(.*)/.exec(pathname) ?? [];
    const base = bases.get(name);
    return base ? forAccount(new URL(base + rest + search), request.headers) : undefined;
  };
}

/** The URL is never quoted, since it may hold a secret. */
function checked(text: unknown): URL {
  const url = typeof text === "string" ? URL.parse(text) : null;
  if (url && /^https?:$/.test(url.protocol) && !(url.username || url.password || url.search || url.hash))
    return url;
  throw new CompactionError(
    "invalid-option",
    "The upstream must be a URL that starts with http:// or https://, with no user name, password, query or fragment.",
  );
}
