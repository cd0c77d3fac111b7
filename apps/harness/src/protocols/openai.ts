import { asString, valueAt } from "@contextfold/core/adapter";
import { countAt, type Json, listAt, ofType, textOf } from "./json.ts";
import type { Message, Protocol } from "./protocol.ts";

export const chatProtocol: Protocol = {
  itemsMember: "messages",

  purposeOf: (path) => (path.endsWith("/chat/completions") ? "generate" : undefined),

  read(body) {
    const all = listAt(body, "messages");
    const items = all.filter(({ role }) => role !== "system");
    return {
      system: textOf(all.find(({ role }) => role === "system")?.content),
      items,
      messages: items.map(readChatMessage),
      maxOutput: countAt(body, "max_completion_tokens") ?? countAt(body, "max_tokens"),
    };
  },

  usageIn: (value) => ({
    input: countAt(value, "usage", "prompt_tokens"),
    cached: countAt(value, "usage", "prompt_tokens_details", "cached_tokens"),
    output: countAt(value, "usage", "completion_tokens"),
  }),
};

function readChatMessage(message: Json): Message {
  const text = textOf(message.content);
  if (message.role === "tool")
    return { role: "user", text: "", results: [{ id: String(message.tool_call_id), text }] };
  return {
    role: message.role === "assistant" ? "assistant" : "user",
    text,
    calls: listAt(message, "tool_calls").map(({ id }) => String(id)),
    images: ofType(message.content, "image_url").length,
    hasReasoning: Boolean(message.reasoning_content ?? message.reasoning),
  };
}

export const responsesProtocol: Protocol = {
  itemsMember: "input",
  chainMember: "previous_response_id",

  purposeOf(path) {
    if (path.endsWith("/responses/compact")) return "compact";
    return path.endsWith("/responses") ? "generate" : undefined;
  },

  read(body) {
    const input = valueAt(body, "input");
    const items = typeof input === "string" ? [{ role: "user", content: input }] : listAt(input);
    return {
      system: textOf(valueAt(body, "instructions")),
      items,
      messages: items.map(readItem),
      previous: asString(valueAt(body, "previous_response_id")),
      maxOutput: countAt(body, "max_output_tokens"),
    };
  },

  usageIn(value) {
    const usage = valueAt(value, "usage") ?? valueAt(value, "response", "usage");
    return {
      input: countAt(usage, "input_tokens"),
      cached: countAt(usage, "input_tokens_details", "cached_tokens"),
      output: countAt(usage, "output_tokens"),
    };
  },
};

function readItem({ type, role, content, call_id, output }: Json): Message {
  if (type === "function_call_output")
    return { role: "user", text: "", results: [{ id: String(call_id), text: textOf(output) }] };
  return {
    role: role === "user" ? role : "assistant",
    text: type === "reasoning" ? "" : textOf(content),
    calls: type === "function_call" ? [String(call_id)] : [],
    images: ofType(content, "input_image").length,
    hasReasoning: type === "reasoning",
    isNative: type === "compaction",
  };
}
