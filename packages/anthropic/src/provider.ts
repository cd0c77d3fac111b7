import type { Provider } from "@contextfold/core";
import { type AnthropicClient, type Connection, connectionOf } from "./connection.ts";
import { counter } from "./counter.ts";
import { classifyError, failure } from "./errors.ts";
import { type AnthropicMessage, type AnthropicRequest, format } from "./format.ts";
import { askLimits, knownLimits } from "./limits.ts";
import { native } from "./native.ts";
import type { Message, Params } from "./sdk-types.ts";
import { stream } from "./stream.ts";
import { summarize, summarizesView } from "./summarizer.ts";
import { billed, usage } from "./usage.ts";

const offline: Provider<AnthropicRequest, AnthropicMessage> = {
  format,
  classifyError,
  failure,
  stream,
  usage,
  billed,
  limits: knownLimits,
};

/** The Messages API. Without a client it works offline: no summarizer, no native compaction, no exact count. */
export function anthropic(client: AnthropicClient): Provider<Params, Message>;
export function anthropic(client?: AnthropicClient): Provider<AnthropicRequest, AnthropicMessage>;
export function anthropic(client?: AnthropicClient): Provider<AnthropicRequest, AnthropicMessage> {
  return client ? connect(connectionOf(client)) : { ...offline };
}

export function connect(connection: Connection): Provider<Params, Message> {
  return {
    // The format makes only items that the SDK's types allow.
    ...(offline as Provider<Params, Message>),
    limits: (model, signal) => askLimits(connection, model, signal),
    summarize: (request) => summarize(connection, request),
    summarizesView,
    native: native(connection),
    exactCounter: counter(connection),
  };
}
