import { parseStructure } from "@contextfold/core/adapter";
import { compact, openaiChat, withCompaction } from "@contextfold/openai";
import OpenAI from "openai";
import { ChatCompletionStream } from "openai/lib/ChatCompletionStream";
import type { ChatCompletionCreateParamsBase as Request } from "openai/resources/chat/completions";
import { chatProtocol } from "../protocols/openai.ts";
import { asJsonLines, type Driver, type Endpoint, withoutHeadersOf } from "./driver.ts";

type Item = OpenAI.ChatCompletionMessageParam;

export function openaiClient({ url, apiKey, fetch, isProvider }: Endpoint): OpenAI {
  const anonymous = {
    organization: null,
    project: null,
    defaultHeaders: withoutHeadersOf("OPENAI_CUSTOM_HEADERS"),
  };
  return new OpenAI({
    baseURL: url,
    apiKey,
    adminAPIKey: null,
    fetch,
    maxRetries: 0,
    ...(!isProvider && anonymous),
  });
}

export const chatDriver: Driver<OpenAI, Request, Item> = {
  api: "openai-chat",
  protocol: chatProtocol,
  client: openaiClient,
  provider: openaiChat,
  wrapper: { withCompaction, compact },

  request: ({ model, system, items, maxOutput, tools, mustCallTool }) => ({
    model,
    messages: [{ role: "system", content: system }, ...items],
    max_completion_tokens: maxOutput,
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", function: tool })) }),
    ...(mustCallTool && { tool_choice: "required" }),
  }),

  user: (text, png) => [
    {
      role: "user",
      content: png
        ? [
            { type: "image_url", image_url: { url: `data:image/png;base64,${png}` } },
            { type: "text", text },
          ]
        : text,
    },
  ],

  assistant: (turn) => [
    typeof turn === "string"
      ? { role: "assistant", content: turn }
      : {
          role: "assistant",
          content: null,
          tool_calls: turn.map(({ id = "", name, input }) => ({
            id,
            type: "function",
            function: { name, arguments: JSON.stringify(input) },
          })),
        },
  ],

  results: (results) =>
    results.map(({ call, text }) => ({ role: "tool", tool_call_id: call.id ?? "", content: text })),

  call: (client, request, { stream, ...options }) =>
    client.chat.completions.create(
      stream ? { ...request, stream, stream_options: { include_usage: true } } : request,
      options,
    ),

  assemble: (events) => ChatCompletionStream.fromReadableStream(asJsonLines(events)).finalChatCompletion(),

  itemsOf: ({ choices }: OpenAI.ChatCompletion) =>
    choices.flatMap(({ message }) => (message.content || message.tool_calls?.length ? message : [])),

  callsIn: (items) =>
    items
      .flatMap((message) => (message.role === "assistant" && message.tool_calls) || [])
      .flatMap((call) =>
        call.type === "function"
          ? { id: call.id, name: call.function.name, input: { ...parseStructure(call.function.arguments) } }
          : [],
      ),
};
