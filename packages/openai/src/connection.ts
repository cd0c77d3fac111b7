import { type AccountOptions, unwrapped } from "@contextfold/core/adapter";
import type OpenAI from "openai";

/** By shape, since the SDK's classes for CommonJS and for ESM count as different types. */
export interface OpenAIClient {
  baseURL: string;
  withOptions(options: never): unknown;
  responses: object;
}

/** A client, and the options that calls on the caller's behalf have to carry. */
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
