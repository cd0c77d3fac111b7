import { type AccountOptions, unwrapped } from "@contextfold/core/adapter";
import type OpenAI from "openai";

/** The client is typed by shape, because TypeScript treats the SDK's CommonJS and ESM classes as different types. */
export interface OpenAIClient {
  baseURL: string;
  withOptions(options: never): unknown;
  responses: object;
}

/** A client, and the caller's request options, which the adapter's own calls must carry too. */
export interface Connection {
  client: OpenAI;
  account: AccountOptions;
}

export function connectionOf(client: OpenAIClient, account: AccountOptions = {}): Connection {
  return { client: unwrapped(client) as OpenAI, account };
}

/** Whether the client talks to OpenAI's own API, directly or on Azure, as opposed to a compatible server. */
export function isOfficial({ baseURL }: OpenAI): boolean {
  return /\.(?:openai|azure)\.com$/.test(URL.parse(baseURL)?.hostname ?? "");
}
