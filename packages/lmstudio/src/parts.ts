import {
  asString,
  inputText,
  opaquePart,
  type Part,
  parseStructure,
  valueAt,
} from "@contextfold/core/adapter";
import type { ChatMessagePartData } from "@lmstudio/sdk";

/** A file is only a reference, and what it costs depends on the model. The reported usage corrects this. */
export const FILE_TOKENS = 1000;

export function describePart(part: Record<string, unknown>): Part {
  const { type, text, toolCallRequest: call } = part;
  if (type === "text" && typeof text === "string") return { type: "text", text };
  if (type === "file") {
    const kind = part.fileType === "image" ? "image" : "document";
    return { type: "media", kind, tokens: FILE_TOKENS, bytes: 0 };
  }
  if (type === "toolCallResult")
    return { type: "result", id: asString(part.toolCallId), text: inputText(part.content) };
  if (type !== "toolCallRequest") return opaquePart(part);
  return {
    type: "call",
    id: asString(valueAt(call, "id")),
    name: asString(valueAt(call, "name")) ?? "",
    input: inputText(valueAt(call, "arguments")),
  };
}

export function replacePart(part: ChatMessagePartData, text: string): ChatMessagePartData {
  if (part.type === "toolCallResult") return { ...part, content: text };
  if (part.type !== "toolCallRequest") return { type: "text", text };
  const parsed = parseStructure(text);
  const input = parsed && !Array.isArray(parsed) ? parsed : { input: text };
  return { ...part, toolCallRequest: { ...part.toolCallRequest, arguments: input } };
}
