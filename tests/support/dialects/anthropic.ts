import Anthropic from "@anthropic-ai/sdk";
import { anthropic } from "@contextfold/anthropic";
import type { Dialect } from "./dialect.ts";

const text = (value) => (value ? [{ type: "text", text: value }] : []);
const image = (data) =>
  data ? [{ type: "image", source: { type: "base64", media_type: "image/png", data } }] : [];
const thinking = (signature) =>
  signature ? [{ type: "thinking", thinking: "Let me think.", signature }] : [];
export const blocks = (message) =>
  typeof message?.content === "string" ? text(message.content) : (message?.content ?? []);
const ids = (message, type, field) =>
  blocks(message).flatMap((block) => (block.type === type ? block[field] : []));

export const messages: Dialect = {
  name: "anthropic",
  provider: anthropic,
  request: (items, { system, maxOutput, model = "test-model", tools } = {}) => ({
    model,
    messages: items,
    ...(system && { system }),
    ...(tools && { tools }),
    ...(maxOutput && { max_tokens: maxOutput }),
  }),
  items: (request) => request.messages,
  maxOutput: (request) => request.max_tokens,

  render(step) {
    if ("user" in step)
      return [{ role: "user", content: step.image ? [...image(step.image), ...text(step.user)] : step.user }];
    if ("system" in step) return [{ role: "system", content: step.system }];
    if ("orphan" in step)
      return [
        { role: "user", content: [{ type: "tool_result", tool_use_id: "gone", content: step.orphan }] },
      ];
    const turn = [...thinking(step.signature), ...text(step.say)];
    if (!("calls" in step)) return [{ role: "assistant", content: turn }];
    const answer = [
      ...step.calls
        .filter((call) => call.result !== undefined)
        .map((call) => ({
          type: "tool_result",
          tool_use_id: call.id,
          content: call.image ? [...text(call.result), ...image(call.image)] : call.result,
          ...(call.failed && { is_error: true }),
        })),
      ...text(step.note),
    ];
    return [
      {
        role: "assistant",
        content: [
          ...turn,
          ...step.calls.map(({ id, name, args }) => ({ type: "tool_use", id, name, input: args })),
        ],
      },
      ...(answer.length > 0 ? [{ role: "user", content: answer }] : []),
    ];
  },

  problems(items) {
    const problems = [];
    if (items[0]?.role !== "user" && blocks(items[0])[0]?.type !== "compaction")
      problems.push("does not open with the user");
    for (const [index, message] of items.entries()) {
      const own = blocks(message);
      if (own.length === 0 || own.some((block) => block.type === "text" && !block.text.trim()))
        problems.push(`${index} is empty`);
      if (own.some((block) => block.type === "tool_use" && Object(block.input) !== block.input))
        problems.push(`${index} has bad input`);
      const calls = ids(items[index - 1], "tool_use", "id").sort();
      const results = ids(message, "tool_result", "tool_use_id").sort();
      if (calls.join() !== results.join()) problems.push(`${index} answers [${results}] for [${calls}]`);
      if (own.slice(0, results.length).some((block) => block.type !== "tool_result"))
        problems.push(`${index} has results late`);
      if (
        message.role === "system" &&
        (items[index - 1]?.role === "assistant" || items[index + 1]?.role === "user")
      ) {
        problems.push(`${index} is a misplaced system message`);
      }
    }
    return problems;
  },

  userTexts: (items) =>
    items.filter(({ role }) => role === "user").flatMap((message) => ids(message, "text", "text")),

  connect(fetch) {
    const client = new Anthropic({
      apiKey: "test",
      baseURL: "http://127.0.0.1:9",
      fetch,
      maxRetries: 0,
      timeout: 60_000,
    });
    return (request, options) => client.messages.create(request, options);
  },
  reply: (tokens) => ({
    type: "message",
    content: text("ok"),
    usage: {
      input_tokens: 3,
      cache_read_input_tokens: tokens - 5,
      cache_creation_input_tokens: 2,
      output_tokens: 1,
    },
  }),
  overflow: (tokens, window) => ({
    type: "error",
    error: {
      type: "invalid_request_error",
      message: `prompt is too long: ${tokens} tokens > ${window} maximum`,
    },
  }),
};
