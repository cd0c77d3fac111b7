import { asObject, asString, canonical, type Json, objects, parseJson } from "../json.ts";
import { imageSize, patches, pdfPages, recordingTokens, type Size, shrink } from "../prompt/media.ts";
import { type Entry, MESSAGE_TOKENS, sizeOf, textEntry } from "../prompt/prompt.ts";
import { countJson, countTokens } from "../prompt/tokens.ts";
import type { ToolCall } from "../types.ts";

const PDF_PAGE: Size = { width: 768, height: 994 };
const PDF_PAGE_TEXT_TOKENS = 500;

/** The bytes of a data URL or of plain base64. A link has none. */
function base64Of(value: unknown): string {
  const text = asString(value);
  return text.startsWith("http") ? "" : text.slice(text.indexOf(",") + 1);
}

function imageTokens(size: Size, detail: unknown, model: string): number {
  const longest = Math.max(size.width, size.height);
  if (!/^(?:chat)?gpt-4|^o\d/.test(model)) {
    const seen = detail === "low" ? shrink(size, 512 / longest) : size;
    return Math.ceil(patches(seen, 32, detail === "original" ? 30_000 : 2500) * 1.2);
  }
  if (detail === "low") return 85;
  const fitted = shrink(size, 2048 / longest);
  return 85 + 170 * patches(shrink(fitted, 768 / Math.min(fitted.width, fitted.height)), 512);
}

function mediaTokens(part: Json, model: string): number {
  // Chat Completions nests a part's fields under its type, and Responses does not.
  const fields = { ...part, ...asObject(part[asString(part.type)]) };
  switch (part.type) {
    case "image_url":
    case "input_image":
      return imageTokens(imageSize(base64Of(fields.url ?? fields.image_url)), fields.detail, model);
    case "file":
    case "input_file": {
      const data = base64Of(fields.file_data);
      if (asString(fields.file_data).startsWith("data:text/"))
        return countTokens(Buffer.from(data, "base64").toString());
      return pdfPages(data) * (PDF_PAGE_TEXT_TOKENS + imageTokens(PDF_PAGE, "high", model));
    }
    case "input_audio":
      return recordingTokens(asString(fields.data));
    default:
      return countJson(part);
  }
}

/** Reads the content of a message or of a tool result, in either API. */
export function readContent(role: Entry["role"], content: unknown, model: string, path: string): Entry {
  if (typeof content === "string") return textEntry(role, content);
  const parts = objects(content, path).map((part) => {
    const text = part.text ?? part.refusal;
    if (typeof text === "string") return { text, key: text, tokens: countTokens(text) };
    return { text: "", key: canonical(part), tokens: mediaTokens(part, model) };
  });
  return {
    role,
    text: parts.flatMap(({ text }) => text || []).join("\n"),
    key: parts.map(({ key }) => key).join("\n"),
    tokens: sizeOf(parts) + MESSAGE_TOKENS,
  };
}

/** Reads a function call, or a custom tool's call with its free-form input. */
export function readCall(id: unknown, fields: Json): { call: ToolCall; tokens: number; key: string } {
  const name = asString(fields.name);
  const input = asString(fields.arguments ?? fields.input);
  return {
    call: { id: asString(id), name, input: asObject(parseJson(input)) },
    tokens: countTokens(name) + countTokens(input) + MESSAGE_TOKENS,
    key: `${id} ${name} ${input}`,
  };
}
