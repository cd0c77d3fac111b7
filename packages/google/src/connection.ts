import type { GoogleGenAI, HttpOptions } from "@google/genai";

/** Where a call's own options lead it, if not to the client's endpoint and account. */
export interface Route
  extends Pick<HttpOptions, "baseUrl" | "baseUrlResourceScope" | "apiVersion" | "fetch"> {
  headers?: Record<string, string>;
  query?: Record<string, unknown>;
}

/** A client, and the route that calls on the caller's behalf have to take. */
export interface Connection {
  client: GoogleGenAI;
  route: Route;
}

/** The route, without the members that say nothing. */
export function routeOf(members: { [Name in keyof Route]: Route[Name] | undefined }): Route {
  const isSet = (value: unknown): boolean =>
    value !== undefined && (typeof value !== "object" || Object.keys(value ?? {}).length > 0);
  return Object.fromEntries(Object.entries(members).filter(([, value]) => isSet(value)));
}

/** The options for a side call through `models`. It has a fallback, which is better than waiting for retries. */
export function sideCall({ query, ...route }: Route): HttpOptions {
  if (query) throw new Error("The models API takes no query, and this one may name another account.");
  return { ...route, retryOptions: { attempts: 1 } };
}
