import { type Json, objectsIn } from "../../support/json.ts";
import { anthropicFormat } from "./anthropic.ts";
import type { Format } from "./format.ts";
import { geminiFormat } from "./gemini.ts";
import { chatFormat } from "./openai-chat.ts";
import { responsesFormat } from "./openai-responses.ts";

export const FORMATS: readonly Format[] = [anthropicFormat, chatFormat, responsesFormat, geminiFormat];

const ANTHROPIC_BLOCKS: unknown[] = ["tool_use", "tool_result", "thinking", "image", "document"];

export function detectFormat(body: Json): Format | undefined {
  if ("contents" in body) return geminiFormat;
  if ("input" in body) return responsesFormat;
  if (!("messages" in body)) return undefined;
  // Messages of plain text read the same in both formats.
  const blocks = objectsIn(body.messages).flatMap(({ content }) => objectsIn(content));
  const isAnthropic = "system" in body || blocks.some(({ type }) => ANTHROPIC_BLOCKS.includes(type));
  return isAnthropic ? anthropicFormat : chatFormat;
}
