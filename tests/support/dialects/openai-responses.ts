import { openaiResponses } from "@contextfold/openai";
import type { Dialect } from "./dialect.ts";
import { chat, isJson, openaiClient } from "./openai-chat.ts";

const text = (value) => ({ type: "input_text", text: value });
const image = (data) => ({ type: "input_image", detail: "auto", image_url: `data:image/png;base64,${data}` });
const say = (value) =>
  value
    ? [
        {
          type: "message",
          role: "assistant",
          content: [{ type: "output_text", text: value, annotations: [] }],
        },
      ]
    : [];
const isCall = (item) => /^(function|custom_tool)_call$/.test(item?.type);

export const responses: Dialect = {
  name: "openai-responses",
  provider: openaiResponses,
  request: (items, { system, maxOutput, model = "test-model", tools } = {}) => ({
    model,
    input: items,
    ...(system && { instructions: system }),
    ...(tools && { tools }),
    ...(maxOutput && { max_output_tokens: maxOutput }),
  }),
  items: (request) => request.input,
  maxOutput: (request) => request.max_output_tokens,

  render(step) {
    if ("user" in step)
      return [{ role: "user", content: step.image ? [image(step.image), text(step.user)] : step.user }];
    if ("system" in step) return [{ role: "developer", content: step.system }];
    if ("orphan" in step) return [{ type: "function_call_output", call_id: "gone", output: step.orphan }];
    const reasoning = step.signature
      ? [{ type: "reasoning", id: `rs_${step.signature}`, summary: [], encrypted_content: step.signature }]
      : [];
    if (!("calls" in step)) return [...reasoning, ...say(step.say)];
    return [
      ...reasoning,
      ...say(step.say),
      ...step.calls.map(({ id, name, args }) => ({
        type: "function_call",
        call_id: id,
        name,
        arguments: JSON.stringify(args),
        ...(step.signature && { id: `fc_${step.signature}` }),
      })),
      ...step.calls
        .filter((call) => call.result !== undefined)
        .map((call) => ({
          type: "function_call_output",
          call_id: call.id,
          output: call.image ? [text(call.result), image(call.image)] : call.result,
        })),
      ...(step.note ? [{ role: "user", content: step.note }] : []),
    ];
  },

  problems(items) {
    const problems = items.some(({ role }) => role === "user") ? [] : ["has no user message"];
    const waiting = [];
    let reasoningId: string | undefined;
    for (const [index, item] of items.entries()) {
      if (item.type === "reasoning") {
        reasoningId = item.id;
        const next = items[index + 1];
        if (!isCall(next) && next?.role !== "assistant" && next?.type !== "reasoning")
          problems.push(`${index} has nothing following it`);
      } else if (isCall(item)) {
        waiting.push(item.call_id);
        if (item.id && item.id.replace("fc_", "rs_") !== reasoningId)
          problems.push(`${index} lacks its reasoning`);
        if (item.type === "function_call" && !isJson(item.arguments))
          problems.push(`${index} has bad arguments`);
      } else if (item.type?.endsWith("_output")) {
        if (!waiting.includes(item.call_id)) problems.push(`${index} answers no call`);
        else waiting.splice(waiting.indexOf(item.call_id), 1);
      }
    }
    return waiting.length > 0 && !isCall(items.at(-1))
      ? [...problems, `[${waiting}] have no output`]
      : problems;
  },

  userTexts: chat.userTexts,

  connect(fetch) {
    const client = openaiClient(fetch);
    return (request, options) => client.responses.create(request, options);
  },
  reply: (tokens) => ({
    object: "response",
    output: [],
    usage: { input_tokens: tokens, input_tokens_details: { cached_tokens: 0 } },
  }),
  // This API states no figures.
  overflow: () => ({
    error: {
      message: "Your input exceeds the context window of this model.",
      code: "context_length_exceeded",
    },
  }),
};
