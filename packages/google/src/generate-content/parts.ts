import {
  asString,
  estimateTokens,
  inputText,
  isRecord,
  opaquePart,
  type Part,
  parseStructure,
  resultContent,
  valueAt,
} from "@contextfold/core/adapter";
import { describeMedia } from "../media.ts";
import { UNSIGNED } from "../signatures.ts";

export type WirePart = Record<string, unknown>;

/** This cache needs no limit, because it holds only the few field names that the adapter asks for. */
const snakeNames = new Map<string, string>();

/** The name under which a part holds a field: the REST API takes snake case as well. */
export function spelling(part: unknown, name: string): string {
  if (!isRecord(part) || part[name]) return name;
  const snake = snakeNames.get(name) ?? name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  snakeNames.set(name, snake);
  return part[snake] ? snake : name;
}

export function field(part: unknown, name: string): unknown {
  return isRecord(part) ? part[spelling(part, name)] : undefined;
}

export function describePart(part: WirePart, tariff: string | undefined): Part {
  const call = field(part, "functionCall");
  if (isRecord(call)) {
    return {
      type: "call",
      id: asString(call.id),
      name: asString(call.name) ?? "",
      input: inputText(call.args ?? {}),
    };
  }
  const result = field(part, "functionResponse");
  if (isRecord(result)) {
    const { response = {} } = result;
    const text = inputText(valueAt(response, soleTextField(response) ?? "") ?? response);
    const media = Array.isArray(result.parts)
      ? result.parts.filter(isRecord).map((inner) => describePart(inner, tariff))
      : [];
    const content = resultContent([{ type: "text", text }, ...media]);
    return {
      type: "result",
      id: asString(result.id),
      name: asString(result.name),
      ...content,
      failed: Boolean(valueAt(response, "error")),
    };
  }
  const blob = field(part, "inlineData") ?? field(part, "fileData");
  if (isRecord(blob)) {
    const resolution = valueAt(field(part, "mediaResolution"), "level");
    return describeMedia(
      { type: asString(field(blob, "mimeType")) ?? "", data: blob.data, resolution },
      tariff,
    );
  }
  if (typeof part.text !== "string")
    return opaquePart({ ...part, [spelling(part, "thoughtSignature")]: undefined });
  return part.thought === true
    ? { type: "reasoning", tokens: estimateTokens(part.text), text: part.text }
    : { type: "text", text: part.text };
}

/** Most tools answer `{ output: "…" }`, which reads better without its escapes. */
function soleTextField(response: unknown): string | undefined {
  const [first, second] = isRecord(response) ? Object.entries(response) : [];
  return first && !second && typeof first[1] === "string" ? first[0] : undefined;
}

/** Replaces a part's content. Its signature is kept, because the API requires it on that part. */
export function replacePart(part: WirePart, text: string): WirePart {
  const structure = parseStructure(text);
  const call = field(part, "functionCall");
  if (isRecord(call))
    return { ...part, [spelling(part, "functionCall")]: { ...call, args: structure ?? { input: text } } };

  const result = field(part, "functionResponse");
  if (isRecord(result)) {
    const { parts: _media, ...rest } = result;
    const name = soleTextField(result.response);
    const response = name === undefined && isRecord(structure) ? structure : { [name ?? "output"]: text };
    return { ...part, [spelling(part, "functionResponse")]: { ...rest, response } };
  }
  const signature = spelling(part, "thoughtSignature");
  return { text, ...(signature in part && { [signature]: part[signature] }) };
}

export function withoutSignature(part: WirePart): WirePart[] {
  const name = spelling(part, "thoughtSignature");
  if (field(part, "functionCall")) return [part[name] === UNSIGNED ? part : { ...part, [name]: UNSIGNED }];
  if (part.thought === true) return [];
  const { [name]: signature, ...rest } = part;
  if (!signature) return [part];
  return rest.text === "" || Object.keys(rest).length === 0 ? [] : [rest];
}
