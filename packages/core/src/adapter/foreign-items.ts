// A format passes on the types that it does not know, since its API will get new ones. It would therefore take another
// format's history for opaque items, and lose its text and its pairs. So what is known to belong elsewhere is refused.

import { isRecord, recordsIn } from "../util/values.ts";

type FormatName =
  "anthropic" | "openai-chat" | "openai-responses" | "gemini" | "gemini-interactions" | "ai-sdk" | "lmstudio";

type Members = Record<string, unknown>;

/** Where some shapes of item or block come from. */
interface Origin {
  name: string;
  /** The formats that read these shapes. */
  readBy?: readonly FormatName[];
  /** Says what gives an item away, if anything does. */
  item?(item: Members): string | false;
  /** Types of the blocks in an item's `content`. */
  blocks?: readonly string[];
}

const ORIGINS: readonly Origin[] = [
  {
    name: "LangChain's messages",
    item: (item) =>
      memberOf(item, "lc", "lc_kwargs") || (!item.role && typeOf(item, "human", "ai", "system", "tool")),
  },
  {
    name: "the items of @openai/agents",
    item: (item) =>
      typeOf(item, "function_call_result", "computer_call_result", "hosted_tool_call") ||
      (!item.call_id && memberOf(item, "callId", "rawItem")),
  },
  {
    name: "the AI SDK's UI messages",
    item: ({ id, role, parts }) =>
      (id !== undefined || role === "assistant") &&
      recordsIn(parts).some(({ type }) => type) &&
      '"parts" with a type',
  },
  {
    name: "Bedrock's Converse API",
    item: ({ content }) =>
      recordsIn(content).some((block) => !block.type && memberOf(block, "text", "toolUse", "toolResult")) &&
      "a block without a type",
  },
  { name: "the AI SDK's model messages", readBy: ["ai-sdk"], blocks: ["tool-call", "tool-result"] },
  { name: "LM Studio's chats", readBy: ["lmstudio"], blocks: ["toolCallRequest", "toolCallResult"] },
  { name: "Anthropic's Messages API", readBy: ["anthropic"], blocks: ["tool_use", "tool_result"] },
  {
    name: "Chat Completions",
    readBy: ["openai-chat"],
    item: (item) => memberOf(item, "tool_calls", "tool_call_id", "function_call"),
  },
  { name: "Chat Completions", readBy: ["openai-chat", "openai-responses"], blocks: ["image_url"] },
  {
    name: "the Responses API",
    readBy: ["openai-responses"],
    item: (item) =>
      typeOf(item, "function_call_output", "custom_tool_call", "custom_tool_call_output", "item_reference") ||
      ("call_id" in item && typeOf(item, "function_call")) ||
      ("summary" in item && typeOf(item, "reasoning")),
  },
  {
    name: "the Responses API",
    readBy: ["openai-responses", "openai-chat"],
    blocks: ["input_text", "output_text", "input_image", "input_file"],
  },
  {
    // Anthropic's replies have this type too, and callers append them as they are.
    name: "the Responses API",
    readBy: ["openai-responses", "openai-chat", "anthropic", "ai-sdk", "lmstudio"],
    item: (item) => typeOf(item, "message"),
  },
  { name: "Gemini's generateContent", readBy: ["gemini"], item: (item) => memberOf(item, "parts") },
  {
    name: "Gemini's Interactions API",
    readBy: ["gemini-interactions"],
    item: (item) => typeOf(item, "user_input", "model_output", "function_result", "thought"),
  },
];

/** Returns the item's members. Throws an error that names the other format, if the item is known to be in one. */
export function expectItem(item: unknown, name: string, format: FormatName): Members {
  if (!isRecord(item)) throw new Error(`${name} must be an object`);
  const types = recordsIn(item.content).map(({ type }) => type);
  for (const origin of ORIGINS) {
    if (origin.readBy?.includes(format)) continue;
    const block = origin.blocks?.find((type) => types.includes(type));
    const sign = block ? `a block of type "${block}"` : origin.item?.(item);
    if (sign) throw new Error(`it has ${sign}, as in ${origin.name}`);
  }
  return item;
}

/** A database may give every item all columns, so a member that is empty shows nothing. */
function memberOf(item: Members, ...names: string[]): string | false {
  const name = names.find((name) => (Array.isArray(item[name]) ? item[name].length > 0 : item[name]));
  return name !== undefined && `"${name}"`;
}

function typeOf({ type }: Members, ...types: unknown[]): string | false {
  return types.includes(type) && `the type "${type}"`;
}
