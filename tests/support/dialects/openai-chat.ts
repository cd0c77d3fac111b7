import { openaiChat } from "@contextfold/openai";
import OpenAI from "openai";
import type { Dialect } from "./dialect.ts";

const text = (value) => (value ? [{ type: "text", text: value }] : []);
const image = (data) => ({ type: "image_url", image_url: { url: `data:image/png;base64,${data}` } });

export const openaiClient = (fetch) =>
  new OpenAI({ apiKey: "test", baseURL: "http://127.0.0.1:9/v1", fetch, maxRetries: 0 });

export function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export const chat: Dialect = {
  name: "openai-chat",
  provider: openaiChat,
  request: (items, { system, maxOutput, model = "test-model", tools } = {}) => ({
    model,
    messages: system ? [{ role: "system", content: system }, ...items] : items,
    ...(tools && { tools }),
    ...(maxOutput && { max_completion_tokens: maxOutput }),
  }),
  items: (request) => request.messages,
  maxOutput: (request) => request.max_completion_tokens,

  render(step) {
    if ("user" in step)
      return [
        {
          role: "user",
          content: step.image ? [image(step.image), ...text(step.user)] : step.user,
        },
      ];
    if ("system" in step) return [{ role: "developer", content: step.system }];
    if ("orphan" in step) return [{ role: "tool", tool_call_id: "gone", content: step.orphan }];
    if (!("calls" in step)) return [{ role: "assistant", content: step.say }];
    const answered = step.calls.filter((call) => call.result !== undefined);
    const images = answered.flatMap((call) => (call.image ? image(call.image) : []));
    return [
      {
        role: "assistant",
        content: step.say ?? null,
        tool_calls: step.calls.map(({ id, name, args }) => ({
          id,
          type: "function",
          function: { name, arguments: JSON.stringify(args) },
        })),
      },
      ...answered.map((call) => ({ role: "tool", tool_call_id: call.id, content: call.result })),
      ...(images.length > 0 ? [{ role: "user", content: images }] : []),
      ...(step.note ? [{ role: "user", content: step.note }] : []),
    ];
  },

  problems(items) {
    const problems = items.some(({ role }) => role === "user") ? [] : ["has no user message"];
    let waiting = [];
    for (const [index, message] of items.entries()) {
      if (message.role === "tool") {
        const position = waiting.indexOf(message.tool_call_id);
        if (position < 0) problems.push(`${index} answers no call`);
        else waiting.splice(position, 1);
        continue;
      }
      if (waiting.length > 0) problems.push(`${index} follows unanswered calls [${waiting}]`);
      const calls = message.tool_calls ?? [];
      if (calls.some((call) => !isJson(call.function.arguments))) problems.push(`${index} has bad arguments`);
      if (calls.length === 0 && (message.tool_calls || !message.content?.length))
        problems.push(`${index} is empty`);
      waiting = calls.map(({ id }) => id);
    }
    return problems;
  },

  userTexts: (items) =>
    items
      .filter(({ role }) => role === "user")
      .flatMap(({ content }) =>
        typeof content === "string" ? content : content.flatMap((part) => part.text ?? []),
      ),

  connect(fetch) {
    const client = openaiClient(fetch);
    return (request, options) => client.chat.completions.create(request, options);
  },
  reply: (tokens) => ({
    choices: [],
    usage: { prompt_tokens: tokens, prompt_tokens_details: { cached_tokens: tokens - 1 } },
  }),
  overflow: (tokens, window) => ({
    error: {
      message: `This model's maximum context length is ${window} tokens. However, your messages resulted in ${tokens} tokens.`,
      code: "context_length_exceeded",
    },
  }),
};
