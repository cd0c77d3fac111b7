import type { Provider } from "@contextfold/core";
import { unwrapped } from "@contextfold/core/adapter";
import type { GoogleGenAI } from "@google/genai";
import type { Connection } from "../connection.ts";
import { classifyError } from "../errors.ts";
import { askLimits, knownLimits } from "../limits.ts";
import type { InteractionParams, Step } from "../sdk-types.ts";
import { billed, usage } from "../usage.ts";
import { chain } from "./chain.ts";
import { counter } from "./counter.ts";
import { failure } from "./errors.ts";
import { format, type InteractionsRequest, type InteractionsStep } from "./format.ts";
import { stream } from "./stream.ts";
import { summarize, summarizesView } from "./summarizer.ts";

const offline: Provider<InteractionsRequest, InteractionsStep> = {
  format,
  classifyError,
  failure,
  stream,
  usage,
  billed,
  chain,
  limits: knownLimits,
};

/** The Interactions API. Without a client it works offline: no summarizer, no exact count. */
export function geminiInteractions(client: GoogleGenAI): Provider<InteractionParams, Step>;
export function geminiInteractions(client?: GoogleGenAI): Provider<InteractionsRequest, InteractionsStep>;
export function geminiInteractions(client?: GoogleGenAI): Provider<InteractionsRequest, InteractionsStep> {
  return client ? connect({ client: unwrapped(client), route: {} }) : { ...offline };
}

export function connect(connection: Connection): Provider<InteractionParams, Step> {
  return {
    // The format makes only steps that the SDK's types allow.
    ...(offline as Provider<InteractionParams, Step>),
    limits: (model, signal) => askLimits(connection, model, signal),
    summarize: (request) => summarize(connection, request),
    summarizesView,
    exactCounter: counter(connection),
  };
}
