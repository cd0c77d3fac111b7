import {
  asString,
  type CallPart,
  type Description,
  editList,
  expectItem,
  expectRecords,
  inputText,
  isRecord,
  opaquePart,
  type PartEdits,
  type Role,
  resultContent,
  valueAt,
} from "@contextfold/core/adapter";
import { type Content, contentParts, describeContents, replaceContent } from "../content.ts";
import { MESSAGE_ROLES, roleOf } from "../roles.ts";

export interface ChatMessage {
  role: "system" | "developer" | "user" | "assistant" | "tool" | "function";
  content?: string | readonly object[] | null | undefined;
  name?: string | undefined;
  tool_calls?: readonly object[] | null | undefined;
  tool_call_id?: string | undefined;
  function_call?: object | null | undefined;
}

const ROLES = new Map<unknown, Role>([
  ...MESSAGE_ROLES,
  ["tool", "tool"],
  ["function", "tool"],
  ["ipython", "tool"],
  ["control", "system"],
]);

/** Where compatible servers put a model's reasoning. */
export const REASONING_FIELDS: readonly string[] = [
  "reasoning_content",
  "reasoning",
  "reasoning_details",
  "thinking_blocks",
];

export function callsOf({ tool_calls }: ChatMessage): Content[] {
  return tool_calls ? expectRecords(tool_calls, "tool_calls") : [];
}

/** The parts are the content, then the tool calls, then a legacy function call, then any reasoning. */
export function describeMessage(message: ChatMessage, tariff?: string): Description {
  const members = expectItem(message, "a message", "openai-chat");
  const role = roleOf(message.role, ROLES);
  const parts = describeContents(message.content, tariff);
  if (role === "tool") {
    const result = {
      id: asString(message.tool_call_id),
      name: asString(message.name),
      ...resultContent(parts),
    };
    return { role, parts: [{ type: "result", ...result }] };
  }

  for (const call of callsOf(message))
    parts.push(describeCall(call.function ?? call.custom ?? call, asString(call.id)));
  if (isRecord(message.function_call)) parts.push(describeCall(message.function_call, undefined));
  const reasoning = Math.max(...REASONING_FIELDS.map((field) => opaquePart(members[field]).tokens));
  if (reasoning > 0)
    parts.push({
      type: "reasoning",
      tokens: reasoning,
      text: asString(members.reasoning_content ?? members.reasoning),
    });
  return { role, parts };
}

function describeCall(call: unknown, id: string | undefined): CallPart {
  const input = inputText(valueAt(call, "arguments") ?? valueAt(call, "input"));
  return { type: "call", id, name: asString(valueAt(call, "name")) ?? "", input };
}

export function editMessage(message: ChatMessage, edits: PartEdits): ChatMessage | undefined {
  if (ROLES.get(message.role) === "tool")
    return edits[0] === null ? undefined : { ...message, content: edits[0] ?? message.content };

  const before = contentParts(message.content, "text");
  const content = editList(before, edits, (part, text) => replaceContent(part, text, "text"));
  const calls = editList(callsOf(message), edits, replaceArguments, before.length);
  const legacyInput = edits[before.length + callsOf(message).length];
  const { tool_calls: _, function_call, ...rest } = message;
  const hasLegacyCall = isRecord(function_call) && legacyInput !== null;
  if (content.length === 0 && calls.length === 0 && !hasLegacyCall) return undefined;
  // The API refuses an empty list of calls, so the member goes with the last of them.
  const isEmptied =
    (calls.length === 0 && callsOf(message).length > 0) || (isRecord(function_call) && !hasLegacyCall);
  return {
    ...(isEmptied ? rest : message),
    ...(before.length > 0 && {
      content: typeof message.content === "string" ? (asString(content[0]?.text) ?? null) : content,
    }),
    ...(calls.length > 0 && { tool_calls: calls }),
    ...(hasLegacyCall && {
      function_call: legacyInput ? { ...function_call, arguments: legacyInput } : function_call,
    }),
  };
}

function replaceArguments(call: Content, text: string): Content {
  if (isRecord(call.custom)) return { ...call, custom: { ...call.custom, input: text } };
  return isRecord(call.function) ? { ...call, function: { ...call.function, arguments: text } } : call;
}
