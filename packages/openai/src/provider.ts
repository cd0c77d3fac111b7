import type { Provider } from "@contextfold/core";
import { type ChatMessage, type ChatRequest, format as chatFormat } from "./chat/format.ts";
import { classifyError } from "./errors.ts";
import { limits } from "./limits.ts";
import { type ResponsesItem, type ResponsesRequest, format as responsesFormat } from "./responses/format.ts";
import { usage } from "./usage.ts";

/** The Chat Completions API, and servers compatible with it. */
export function openaiChat(): Provider<ChatRequest, ChatMessage> {
  return { format: chatFormat, classifyError, limits, usage };
}

/** The Responses API. */
export function openaiResponses(): Provider<ResponsesRequest, ResponsesItem> {
  return { format: responsesFormat, classifyError, limits, usage };
}
