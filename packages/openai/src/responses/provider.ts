import type { Provider } from "@contextfold/core";
import { type Connection, connectionOf, type OpenAIClient } from "../connection.ts";
import { counter } from "../counter.ts";
import { classifyError, failure } from "../errors.ts";
import { askLimits, knownLimits } from "../limits.ts";
import type { ResponsesInputItem, ResponsesParams } from "../sdk-types.ts";
import { billed, usage } from "../usage.ts";
import { chain } from "./chain.ts";
import { format, type ResponsesItem, type ResponsesRequest } from "./format.ts";
import { native } from "./native.ts";
import { stream } from "./stream.ts";
import { summarize, summarizesView } from "./summarizer.ts";

const offline: Provider<ResponsesRequest, ResponsesItem> = {
  format,
  classifyError,
  failure,
  stream,
  usage,
  billed,
  chain,
  limits: knownLimits,
  exactCounter: counter,
};

/** The Responses API. Without a client it works offline: no summarizer, no native compaction. */
export function openaiResponses(client: OpenAIClient): Provider<ResponsesParams, ResponsesInputItem>;
export function openaiResponses(client?: OpenAIClient): Provider<ResponsesRequest, ResponsesItem>;
export function openaiResponses(client?: OpenAIClient): Provider<ResponsesRequest, ResponsesItem> {
  return client ? connect(connectionOf(client)) : { ...offline };
}

export function connect(connection: Connection): Provider<ResponsesParams, ResponsesInputItem> {
  return {
    // The format makes only items that the SDK's types allow.
    ...(offline as Provider<ResponsesParams, ResponsesInputItem>),
    limits: (model, signal) => askLimits(connection, model, signal),
    summarize: (request) => summarize(connection, request),
    summarizesView,
    native: native(connection),
  };
}
