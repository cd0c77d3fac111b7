import { editList, type PartEdits, parseStructure, valueAt } from "@contextfold/core/adapter";
import { type Content, contentParts, replaceContent } from "../content.ts";
import { BLANK_SCREENSHOT, CLIENT_CALLS, isMessage } from "./parts.ts";

export function editItem(item: Content, edits: PartEdits): Content | undefined {
  if (isMessage(item)) {
    const textType = item.role === "assistant" ? "output_text" : "input_text";
    const content = editList(contentParts(item.content, textType), edits, (part, text) =>
      replaceContent(part, text, textType),
    );
    if (content.length === 0) return undefined;
    return { ...item, content: typeof item.content === "string" ? content[0]?.text : content };
  }

  const text = edits[item.type === "mcp_call" ? 1 : 0];
  if (text === null) return undefined;
  if (text === undefined) return item;
  const inputName = CLIENT_CALLS.get(item.type);
  if (!inputName) return { ...item, output: outputFor(item.type, text, item.output) };
  if (typeof item[inputName] === "string") return { ...item, [inputName]: text };
  // A built-in tool's input has a fixed shape, so the edit applies only if it did no more than shorten strings.
  const input = parseStructure(text);
  return input && inputName in item && !("clipped" in input) ? { ...item, [inputName]: input } : item;
}

export function failedOutput(callType: unknown, callId: string | undefined, text: string): Content {
  const type = `${callType}_output`;
  const output = outputFor(type, text, undefined);
  if (type === "local_shell_call_output") return { type, id: callId, output };
  return { type, call_id: callId, output, ...(type === "apply_patch_call_output" && { status: "failed" }) };
}

function outputFor(type: unknown, text: string, before: unknown): unknown {
  if (type === "computer_call_output") return { type: "computer_screenshot", image_url: BLANK_SCREENSHOT };
  if (type !== "shell_call_output") return text;
  const outcome = valueAt(Array.isArray(before) ? before.at(-1) : undefined, "outcome") ?? {
    type: "timeout",
  };
  return [{ stdout: text, stderr: "", outcome }];
}
