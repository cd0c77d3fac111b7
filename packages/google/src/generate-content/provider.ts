import type { Provider } from "@contextfold/core";
import { unwrapped } from "@contextfold/core/adapter";
import type { GoogleGenAI } from "@google/genai";
import type { Connection } from "../connection.ts";
import { classifyError } from "../errors.ts";
import { askLimits, knownLimits } from "../limits.ts";
import type { Content, ContentParams } from "../sdk-types.ts";
import { billed, usage } from "../usage.ts";
import { counter } from "./counter.ts";
import { failure } from "./errors.ts";
import { format, type GeminiContent, type GeminiRequest } from "./format.ts";
import { stream } from "./stream.ts";
import { summarize, summarizesView } from "./summarizer.ts";

const offline: Provider<GeminiRequest, GeminiContent> = {
  format,
  classifyError,
  failure,
  stream,
  usage,
  billed,
  limits: knownLimits,
};

/** The generateContent API. Without a client it works offline: no summarizer, no exact count. */
export function gemini(client: GoogleGenAI): Provider<ContentParams, Content>;
export function gemini(client?: GoogleGenAI): Provider<GeminiRequest, GeminiContent>;
export function gemini(client?: GoogleGenAI): Provider<GeminiRequest, GeminiContent> {
  return client ? connect({ client: unwrapped(client), route: {} }) : { ...offline };
}

export function connect(connection: Connection): Provider<ContentParams, Content> {
  return {
    // The format makes only items that the SDK's types allow.
    ...(offline as Provider<ContentParams, Content>),
    limits: (model, signal) => askLimits(connection, model, signal),
    summarize: (request) => summarize(connection, request),
    summarizesView,
    exactCounter: counter(connection),
  };
}
