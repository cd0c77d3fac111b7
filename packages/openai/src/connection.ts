import type { AccountOptions } from "@contextfold/core/adapter";
import type OpenAI from "openai";

/** A client, and the options that calls on the caller's behalf have to carry. */
export interface Connection {
  client: OpenAI;
  account: AccountOptions;
}

/** Whether the client talks to OpenAI's own API, directly or on Azure, as opposed to a compatible server. */
export function isOfficial({ baseURL }: OpenAI): boolean {
  return /\.(?:openai|azure)\.com$/.test(URL.parse(baseURL)?.hostname ?? "");
}
