import { asCount, asString, type Format, isRecord, joinRuns } from "@contextfold/core/adapter";
import { cacheLifetime } from "../cache.ts";
import { CACHE_MARKERS, contentParts } from "../content.ts";
import { tariffOf } from "../media.ts";
import { type ChatMessage, callsOf, describeMessage, editMessage, REASONING_FIELDS } from "./parts.ts";

/** The members of a Chat Completions request that are read. The SDK's parameter types all fit it. */
export interface ChatRequest {
  messages: readonly ChatMessage[];
  model?: string | undefined;
  max_tokens?: number | null | undefined;
  max_completion_tokens?: number | null | undefined;
  tools?: unknown;
  functions?: unknown;
  response_format?: unknown;
}

export const format: Format<ChatRequest, ChatMessage> = {
  name: "openai-chat",
  cacheMarkers: CACHE_MARKERS,

  read(request) {
    if (!Array.isArray(request.messages)) throw new Error("messages must be a list");
    return {
      items: request.messages,
      preamble: [request.tools, request.functions, request.response_format],
      model: asString(request.model),
      maxOutput: asCount(request.max_completion_tokens ?? request.max_tokens),
      tariff: tariffOf(request.model),
    };
  },

  write: (request, messages) => ({ ...request, messages }),

  cacheLifetime,

  limitOutput: (request, tokens) => ({
    ...request,
    ...(request.max_tokens ? { max_tokens: tokens } : {}),
    ...(request.max_completion_tokens ? { max_completion_tokens: tokens } : {}),
  }),

  describe: describeMessage,

  canonical: (message) =>
    typeof message.content === "string"
      ? { ...message, content: contentParts(message.content, "text") }
      : message,

  edit: editMessage,

  message: (role, content) => ({ role, content }),

  failedResult: ({ id, name }, content, caller) =>
    isRecord(caller.function_call)
      ? { role: "function", name, content }
      : { role: "tool", tool_call_id: id, content },

  stripReasoning(message) {
    if (!REASONING_FIELDS.some((field) => field in message)) return message;
    const members = Object.entries(message).filter(([field]) => !REASONING_FIELDS.includes(field));
    return { ...Object.fromEntries(members), role: message.role };
  },

  // A cut puts the record next to the user's request, and some chat templates reject two messages of one role in a row.
  alternate(request) {
    const joined = joinRuns(request.messages, ({ role }) => role === "user", joinMessages);
    const messages = joinRuns(joined, ({ role }) => role === "assistant", joinMessages);
    return messages.length < request.messages.length ? { ...request, messages } : request;
  },

  // Each message's results have to follow it directly, also where one turn was recorded as several messages.
  arrange(round) {
    const callers = new Map<unknown, number>();
    let latest = 0;
    const groups = Map.groupBy(round, (message, index) => {
      if (message.role !== "assistant") return callers.get(message.tool_call_id) ?? latest;
      for (const call of callsOf(message)) callers.set(call.id, index);
      latest = index;
      return index;
    });
    return [...groups.values()].flat();
  },
};

function joinMessages(run: ChatMessage[]): ChatMessage[] {
  const last = run.at(-1);
  if (!last || run.length === 1) return run;
  const contents = run.flatMap(({ content }) => (content ? [content] : []));
  const content = contents.every((text) => typeof text === "string")
    ? contents.join("\n\n")
    : contents.flatMap((parts) => contentParts(parts, "text"));
  return [{ ...last, content }];
}
