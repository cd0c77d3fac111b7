// The adapters make their own calls through the official SDKs. Each is loaded when its API is first used.

import { anthropic } from "@contextfold/anthropic";
import type { Provider } from "@contextfold/core";
import { valueAt } from "@contextfold/core/adapter";
import { gemini, geminiInteractions } from "@contextfold/google";
import { openaiChat, openaiResponses } from "@contextfold/openai";
import type { GoogleGenAI } from "@google/genai";
import type OpenAI from "openai";
import type { Api } from "./routes.ts";

export type Json = Record<string, unknown>;
export type WireProvider = Provider<Json, Json>;

/** `fetch` adds the credentials, so an SDK never has one. */
export interface Connection {
  base: string;
  fetch: typeof fetch;
}

/** Without a connection, the provider makes no call of any kind. */
export type Connect = (connection: Connection | undefined) => WireProvider;

/** The SDKs insist on a key, and would look for one in the environment. */
const apiKey = "none";

export const OFFLINE = {
  anthropic,
  "openai-chat": openaiChat,
  "openai-responses": openaiResponses,
  gemini,
  "gemini-interactions": geminiInteractions,
} as unknown as Record<Api, () => WireProvider>;

export async function loadProvider(api: Api): Promise<Connect> {
  const connect = await LOADERS[api]();
  // The formats read bodies as they are on the wire, which the SDKs' types do not all describe.
  return (connection) => (connection ? (connect(connection) as WireProvider) : OFFLINE[api]());
}

const LOADERS: Record<Api, () => Promise<(connection: Connection) => unknown>> = {
  async anthropic() {
    const { Anthropic } = await import("@anthropic-ai/sdk");
    return ({ base: baseURL, fetch }) =>
      anthropic(new Anthropic({ baseURL, apiKey, authToken: null, ...sdkOptions(fetch, "ANTHROPIC") }));
  },
  "openai-chat": () => withOpenAI(openaiChat),
  "openai-responses": () => withOpenAI(openaiResponses),
  gemini: () => withGoogle((client) => withConfig(gemini(client) as unknown as WireProvider)),
  "gemini-interactions": () => withGoogle(geminiInteractions),
};

async function withOpenAI(
  provider: (client: OpenAI) => unknown,
): Promise<(connection: Connection) => unknown> {
  const { OpenAI } = await import("openai");
  const anonymous = { apiKey, adminAPIKey: null, organization: null, project: null };
  return ({ base: baseURL, fetch }) =>
    provider(new OpenAI({ baseURL, ...anonymous, ...sdkOptions(fetch, "OPENAI") }));
}

/** The SDKs add the headers that the environment lists, which belong to the proxy's owner and not to the request. */
function sdkOptions(fetch: Connection["fetch"], vendor: string) {
  const names = process.env[`${vendor}_CUSTOM_HEADERS`]?.match(/^[^:\n]+(?=:)/gm) ?? [];
  const defaultHeaders = Object.fromEntries(names.map((name) => [name.trim(), null]));
  return { fetch, defaultHeaders, logLevel: "off" as const };
}

async function withGoogle(
  provider: (client: GoogleGenAI) => unknown,
): Promise<(connection: Connection) => unknown> {
  const { GoogleGenAI } = await import("@google/genai");
  return ({ base, fetch }) => {
    // The SDK puts a version between its base URL and a path, so the last segment serves as that.
    const [, baseUrl = base, apiVersion = ""] = /^(.+\/\/.+)\/([^/]+)$/.exec(base) ?? [];
    return provider(
      new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl, apiVersion, fetch } }),
    );
  };
}

/** A summary call carries the request's settings and headers, which this SDK takes in `config`. */
function withConfig(provider: WireProvider): WireProvider {
  const { summarize } = provider;
  if (!summarize) return provider;
  return {
    ...provider,
    summarize(asked) {
      if (asked.view) {
        // The SDK would rewrite a body that is already in the API's form, so all of it goes in `extraBody`.
        const { model: _, ...extraBody } = Object(asked.view);
        const view = {
          contents: asked.prompt,
          config: { httpOptions: { headers: asked.headers, extraBody } },
        };
        return summarize({ ...asked, view });
      }
      const { model, contents: _, generationConfig, ...settings } = Object(asked.request);
      const thinkingConfig = valueAt(generationConfig, "thinkingConfig");
      const config = { ...settings, thinkingConfig, httpOptions: { headers: asked.headers } };
      return summarize({ ...asked, request: { model, config } });
    },
  };
}
