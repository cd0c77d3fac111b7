import type { GoogleGenAI, HttpOptions } from "@google/genai";

/** The options with which one call overrides the client's endpoint or account. */
export interface Route
  extends Pick<HttpOptions, "baseUrl" | "baseUrlResourceScope" | "apiVersion" | "fetch"> {
  headers?: Record<string, string>;
  query?: Record<string, unknown>;
}

/** A client, and the caller's route, which the adapter's own calls must take too. */
export interface Connection {
  client: GoogleGenAI;
  route: Route;
}

/** Builds a route, leaving out members that are undefined or empty. */
export function routeOf(members: { [Name in keyof Route]: Route[Name] | undefined }): Route {
  const isSet = (value: unknown): boolean =>
    value !== undefined && (typeof value !== "object" || Object.keys(value ?? {}).length > 0);
  return Object.fromEntries(Object.entries(members).filter(([, value]) => isSet(value)));
}

/** The options for the adapter's own calls through `models`. They have fallbacks, so they are not retried. */
export function sideCall({ query, ...route }: Route): HttpOptions {
  if (query) throw new Error("The models API takes no query, and this one may name another account.");
  return { ...route, retryOptions: { attempts: 1 } };
}
