import type { Provider } from "@contextfold/core";
import { type Connection, connectionOf, type OpenAIClient } from "../connection.ts";
import { counter } from "../counter.ts";
import { classifyError, failure } from "../errors.ts";
import { askLimits, knownLimits } from "../limits.ts";
import type { ChatMessageParam, ChatParams } from "../sdk-types.ts";
import { billed, usage } from "../usage.ts";
import { type ChatRequest, format } from "./format.ts";
import type { ChatMessage } from "./parts.ts";
import { stream } from "./stream.ts";
import { summarize, summarizesView } from "./summarizer.ts";

const offline: Provider<ChatRequest, ChatMessage> = {
  format,
  classifyError,
  failure,
  stream,
  usage,
  billed,
  limits: knownLimits,
  exactCounter: counter,
};

/** The Chat Completions API, and servers compatible with it. Without a client there is no summarizer. */
export function openaiChat(client: OpenAIClient): Provider<ChatParams, ChatMessageParam>;
export function openaiChat(client?: OpenAIClient): Provider<ChatRequest, ChatMessage>;
export function openaiChat(client?: OpenAIClient): Provider<ChatRequest, ChatMessage> {
  return client ? connect(connectionOf(client)) : { ...offline };
}

export function connect(connection: Connection): Provider<ChatParams, ChatMessageParam> {
  return {
    // The format makes only items that the SDK's types allow.
    ...(offline as Provider<ChatParams, ChatMessageParam>),
    limits: (model, signal) => askLimits(connection, model, signal),
    summarize: (request) => summarize(connection, request),
    summarizesView,
  };
}
