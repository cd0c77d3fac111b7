import { anthropic } from "@contextfold/anthropic";
import type { SummarizerOptions } from "@contextfold/core";
import { gemini } from "@contextfold/google";
import { openaiChat } from "@contextfold/openai";

export type SummaryProvider = NonNullable<SummarizerOptions["provider"]>;

export interface Access {
  apiKey: string;
  /** `undefined` for the provider's own API. */
  url: string | undefined;
  /** For a server named by `--base-url`: the headers that the SDK would add from the environment, turned off. */
  withheld: Record<string, null> | undefined;
}

export interface Service {
  /** The first that is set counts. */
  keyVariables: readonly string[];
  urlVariable: string;
  headersVariable?: string;
  /** The SDKs are slow to load, so each is imported only here. */
  load(): Promise<(access: Access) => SummaryProvider>;
}

// The SDKs' logs are off, because they go to standard output.

const ANTHROPIC: Service = {
  keyVariables: ["ANTHROPIC_API_KEY"],
  urlVariable: "ANTHROPIC_BASE_URL",
  headersVariable: "ANTHROPIC_CUSTOM_HEADERS",
  async load() {
    const { Anthropic } = await import("@anthropic-ai/sdk");
    return ({ apiKey, url, withheld }) => {
      const baseURL = url?.replace(/\/v1$/, "");
      return anthropic(
        new Anthropic({ apiKey, authToken: null, baseURL, defaultHeaders: withheld, logLevel: "off" }),
      );
    };
  },
};

const OPENAI: Service = {
  keyVariables: ["OPENAI_API_KEY"],
  urlVariable: "OPENAI_BASE_URL",
  headersVariable: "OPENAI_CUSTOM_HEADERS",
  async load() {
    const { OpenAI } = await import("openai");
    return ({ apiKey, url, withheld }) => {
      const anonymous = withheld && { organization: null, project: null, defaultHeaders: withheld };
      return openaiChat(
        new OpenAI({ apiKey, adminAPIKey: null, baseURL: url, logLevel: "off", ...anonymous }),
      );
    };
  },
};

const GOOGLE: Service = {
  keyVariables: ["GOOGLE_API_KEY", "GEMINI_API_KEY"],
  urlVariable: "GOOGLE_GEMINI_BASE_URL",
  async load() {
    const { GoogleGenAI } = await import("@google/genai");
    return ({ apiKey, url }) => {
      // Unlike the others, this SDK retries only when told to.
      const httpOptions = {
        retryOptions: { attempts: 3 },
        ...(url && { baseUrl: url.replace(/\/v1beta$/, "") }),
      };
      return gemini(new GoogleGenAI({ apiKey, vertexai: false, httpOptions }));
    };
  },
};

export const SERVICES: ReadonlyMap<string, Service> = new Map([
  ["anthropic", ANTHROPIC],
  ["openai", OPENAI],
  ["google", GOOGLE],
  ["gemini", GOOGLE],
]);
