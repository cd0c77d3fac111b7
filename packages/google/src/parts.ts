import {
  asString,
  estimateTokens,
  inputText,
  isRecord,
  mediaPart,
  opaquePart,
  type Part,
  parseStructure,
  resultContent,
  valueAt,
} from "@contextfold/core/adapter";

export type WirePart = Record<string, unknown>;

const PRICES = { image: (): number => 1120, page: 560 };
const MEDIA_KINDS = ["image", "audio", "video"] as const;
const SIGNATURE_CHARACTERS_PER_TOKEN = 5;

/** The name under which a part holds a field: the REST API takes snake case as well. */
export function spelling(part: unknown, name: string): string {
  const snake = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return isRecord(part) && part[snake] && !part[name] ? snake : name;
}

export function field(part: unknown, name: string): unknown {
  return valueAt(part, spelling(part, name));
}

export function describePart(part: WirePart): Part {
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
    const media = Array.isArray(result.parts) ? result.parts.filter(isRecord).map(describePart) : [];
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
  if (isRecord(blob)) return describeBlob(blob);
  if (typeof part.text !== "string")
    return opaquePart({ ...part, [spelling(part, "thoughtSignature")]: undefined });
  return part.thought === true
    ? { type: "reasoning", tokens: estimateTokens(part.text) }
    : { type: "text", text: part.text };
}

function describeBlob(blob: WirePart): Part {
  const mimeType = asString(field(blob, "mimeType")) ?? "";
  const part = mediaPart(
    MEDIA_KINDS.find((kind) => mimeType.startsWith(kind)) ?? "document",
    blob.data,
    PRICES,
  );
  const isText = /^text\/|json|xml/.test(mimeType) && typeof blob.data === "string";
  return isText
    ? { ...part, tokens: estimateTokens(Buffer.from(String(blob.data), "base64").toString()) }
    : part;
}

/** The reasoning that signatures bring back into the context. */
export function signatureTokens(parts: readonly WirePart[]): number {
  const length = parts.reduce(
    (total, part) => total + (asString(field(part, "thoughtSignature"))?.length ?? 0),
    0,
  );
  return Math.floor(length / SIGNATURE_CHARACTERS_PER_TOKEN);
}

/** Most tools answer `{ output: "…" }`, which reads better without its escapes. */
function soleTextField(response: unknown): string | undefined {
  const [first, second] = isRecord(response) ? Object.entries(response) : [];
  return first && !second && typeof first[1] === "string" ? first[0] : undefined;
}

/** The part with other content. A signature stays on its part, because the API asks for it there. */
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

/** The documented stand-in for a signature that the model cannot verify. */
const UNSIGNED = "skip_thought_signature_validator";

export function withoutSignature(part: WirePart): WirePart[] {
  const name = spelling(part, "thoughtSignature");
  if (field(part, "functionCall")) return [part[name] === UNSIGNED ? part : { ...part, [name]: UNSIGNED }];
  if (part.thought === true) return [];
  const { [name]: signature, ...rest } = part;
  if (!signature) return [part];
  return rest.text === "" || Object.keys(rest).length === 0 ? [] : [rest];
}
