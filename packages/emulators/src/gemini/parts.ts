import { asArray, asObject, asString, canonical, type Json, objects } from "../json.ts";
import { imageSize, patches, pdfPages, recordingTokens } from "../prompt/media.ts";
import { callTokens, type Entry, MESSAGE_TOKENS, sizeOf } from "../prompt/prompt.ts";
import { Seal } from "../prompt/seal.ts";
import { countJson, countTokens } from "../prompt/tokens.ts";
import { Refusal } from "../server/refusal.ts";

export interface Content {
  role: "user" | "model";
  parts: Json[];
}

export const thoughtSeal: Seal<{ tokens: number }> = new Seal("thought", 0, 5);

const IMAGE_TOKENS = new Map([
  ["low", 280],
  ["medium", 560],
  ["ultra_high", 2240],
]);

/** 2.5 for `gemini-2.5-flash`. A name without a version stands for the newest model. */
export function versionOf(model: string): number {
  return Number(/gemini-(\d+(?:\.\d+)?)/.exec(model)?.[1] ?? Number.POSITIVE_INFINITY);
}

export const minCacheTokens = (model: string): number => (versionOf(model) < 3 ? 2048 : 4096);

/** The API takes each field in camel case or in snake case. This respells one level, and drops nulls. */
export function fieldsOf(value: unknown): Json {
  const fields: Json = {};
  for (const [name, field] of Object.entries(asObject(value))) {
    if (field !== null)
      fields[name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase())] = field;
  }
  return fields;
}

export function readContents(value: unknown): Content[] {
  return objects(value, "contents").map(({ role, parts }, index) => {
    if (role && role !== "user" && role !== "model" && role !== "function") {
      throw new Refusal("invalid-request", "Please use a valid role: user, model.");
    }
    return {
      role: role === "model" ? role : "user",
      parts: objects(parts, `contents[${index}].parts`).map(fieldsOf),
    };
  });
}

function mediaTokens(part: Json, model: string, resolution: unknown): number {
  const { mimeType, data } = fieldsOf(part.inlineData ?? part.fileData);
  const [type, base64] = [asString(mimeType), asString(data)];
  const tiled = versionOf(model) < 3;
  if (type === "application/pdf") return pdfPages(base64) * (tiled ? 258 : 560);
  if (type.startsWith("text/")) return countTokens(Buffer.from(base64, "base64").toString());
  if (!type.startsWith("image/")) return recordingTokens(base64);
  if (tiled) return 258 * patches(imageSize(base64), 768);
  const level = asString(asObject(part.mediaResolution).level ?? resolution);
  return IMAGE_TOKENS.get(level.toLowerCase().replace("media_resolution_", "")) ?? 1120;
}

function readPart(part: Json, model: string, resolution: unknown): Pick<Entry, "text" | "tokens" | "calls"> {
  if (typeof part.text === "string") {
    // The signature pays for the thinking that a visible thought sums up.
    return part.thought ? { text: "", tokens: 0 } : { text: part.text, tokens: countTokens(part.text) };
  }
  if (part.functionCall) {
    const { id, name, args } = asObject(part.functionCall);
    const call = { id: asString(id), name: asString(name), input: asObject(args) };
    return { text: "", tokens: callTokens(call), calls: [call] };
  }
  if (part.functionResponse) {
    const { name, response, parts } = asObject(part.functionResponse);
    const [only, ...others] = Object.values(asObject(response));
    const text = typeof only === "string" && !others.length ? only : JSON.stringify(response ?? {});
    const media = asArray(parts).map((inner) => readPart(fieldsOf(inner), model, resolution));
    return { text, tokens: countTokens(asString(name)) + countTokens(text) + sizeOf(media) + MESSAGE_TOKENS };
  }
  if (part.inlineData || part.fileData) return { text: "", tokens: mediaTokens(part, model, resolution) };
  return { text: "", tokens: countJson({ ...part, thoughtSignature: undefined }) };
}

export function toEntries(contents: Content[], model: string, resolution?: unknown): Entry[] {
  return contents.flatMap(({ role, parts }) =>
    parts.map((part, index): Entry => {
      const { text, tokens, calls = [] } = readPart(part, model, resolution);
      const speaker = role === "model" ? "assistant" : "user";
      return {
        role: part.functionResponse ? "tool" : speaker,
        text,
        calls,
        tokens: tokens + thoughtSeal.tokens(asString(part.thoughtSignature)) + (index ? 0 : 1),
        key: canonical(part),
        continues: index > 0,
      };
    }),
  );
}
