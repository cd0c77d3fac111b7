import {
  asCount,
  asString,
  editList,
  expectItem,
  expectRecord,
  expectRecords,
  type Format,
  isRecord,
  joinRuns,
  type Part,
  valueAt,
} from "@contextfold/core/adapter";
import { tariffOf } from "../media.ts";
import { signatureTokens } from "../signatures.ts";
import { describePart, field, replacePart, spelling, type WirePart, withoutSignature } from "./parts.ts";

export interface GeminiContent {
  role?: string | undefined;
  parts?: readonly object[] | undefined;
}

/** The members of a generateContent request that are read, as the SDK takes it or as a REST body. */
export interface GeminiRequest {
  /** Contents, or the text and parts of a single user turn, alone or in a list. */
  contents?: string | object | undefined;
  model?: string | undefined;
  config?: unknown;
}

export const format: Format<GeminiRequest, GeminiContent> = {
  name: "gemini",

  read(request) {
    // The body of a countTokens call wraps the request that it asks about.
    const body = valueAt(request, "generateContentRequest") ?? request;
    const settings = request.config ?? body;
    const generation = request.config ?? field(body, "generationConfig");
    const schema = field(generation, "responseSchema") ?? field(generation, "responseJsonSchema");
    const model = asString(request.model)?.replace(/^models\//, "");
    return {
      items: toContents(valueAt(body, "contents")),
      preamble: [field(settings, "systemInstruction"), declarationsOf(field(settings, "tools")), schema],
      model,
      resumeToken: asString(field(settings, "continuationToken")),
      tariff: tariffOf(model, field(generation, "mediaResolution")),
      maxOutput: asCount(field(generation, "maxOutputTokens")),
    };
  },

  write(request, contents) {
    const wrapped = valueAt(request, "generateContentRequest");
    return {
      ...request,
      ...(isRecord(wrapped) ? { generateContentRequest: { ...wrapped, contents } } : { contents }),
    };
  },

  limitOutput(request, tokens) {
    const name = request.config ? "config" : spelling(request, "generationConfig");
    const config = expectRecord(valueAt(request, name), name);
    return { ...request, [name]: { ...config, [spelling(config, "maxOutputTokens")]: tokens } };
  },

  describe(content, tariff) {
    const { role = "user" } = expectContent(content);
    const wire = partsOf(content);
    const parts: Part[] = wire.map((part) => describePart(part, tariff));
    if (role === "user" || role === "function" || role === "tool" || !role) return { role: "user", parts };
    if (role !== "model") throw new Error("role must be user or model");
    const tokens = signatureTokens(wire.map((part) => field(part, "thoughtSignature")));
    return { role: "assistant", parts: tokens > 0 ? [...parts, { type: "reasoning", tokens }] : parts };
  },

  edit: (content, edits) => withParts(content, editList(partsOf(content), edits, replacePart)),

  message: (role, text) => ({ role: role === "user" ? "user" : "model", parts: [{ text }] }),

  result: ({ id, name }, output) => ({
    role: "user",
    parts: [{ functionResponse: { ...(id === undefined ? {} : { id }), name, response: { output } } }],
  }),

  failedResult: ({ id, name }, error) => ({
    role: "user",
    parts: [{ functionResponse: { ...(id === undefined ? {} : { id }), name, response: { error } } }],
  }),

  stripReasoning(content) {
    const before = partsOf(content);
    const parts = before.flatMap(withoutSignature);
    return parts.length === before.length && parts.every((part, index) => part === before[index])
      ? content
      : withParts(content, parts);
  },

  // All the responses to a turn have to be in one content, in the order of the calls.
  arrange(round, mended) {
    const contents = round.filter((content) => partsOf(content).length > 0);
    // A streamed turn has its calls in several contents, and an added response may not come between them.
    if (mended) contents.sort((one, other) => Number(other.role === "model") - Number(one.role === "model"));
    const calls = contents.flatMap(partsOf).flatMap((part) => field(part, "functionCall") ?? []);
    return joinRuns(
      contents,
      (content) => partsOf(content).some((part) => field(part, "functionResponse")),
      (run) => (run.length === 1 ? run : [{ ...run[0], parts: inCallOrder(run.flatMap(partsOf), calls) }]),
    );
  },

  // A call has to follow a user turn.
  bridge: (before, after) => (before.role === "assistant" && after.role === "assistant" ? "user" : undefined),
};

/** Reads `contents` as the SDK does: anything that is not a content is a part of one user turn. */
export function toContents(contents: unknown): GeminiContent[] {
  if (typeof contents !== "string" && (typeof contents !== "object" || contents === null)) {
    throw new Error("contents must be text, a content, a part or a list of them");
  }
  const list: unknown[] = Array.isArray(contents) ? contents : [contents];
  if (list.every(isContent)) return list;
  for (const element of list.filter(isRecord)) expectContent(element);
  const stray = list.findIndex((element) => !isContent(element));
  if (list.some(isContent)) throw new Error(`contents[${stray}] has no parts, but others in the list do`);
  return [
    {
      role: "user",
      parts: expectRecords(
        list.map((part) => (typeof part === "string" ? { text: part } : part)),
        "contents",
      ),
    },
  ];
}

function expectContent(value: unknown): Record<string, unknown> {
  const members = expectItem(value, "a content", "gemini");
  if (members.content && !members.parts) throw new Error('it has "content" in place of "parts"');
  return members;
}

function isContent(value: unknown): value is GeminiContent {
  return isRecord(value) && ("parts" in value || "role" in value);
}

function partsOf({ parts }: GeminiContent): WirePart[] {
  return expectRecords(isRecord(parts) ? [parts] : (parts ?? []), "parts");
}

function withParts(content: GeminiContent, parts: readonly WirePart[]): GeminiContent | undefined {
  return parts.length > 0 ? { ...content, parts } : undefined;
}

/** A callable tool is a live object, which the SDK only later turns into declarations. */
function declarationsOf(tools: unknown): unknown {
  return Array.isArray(tools)
    ? tools.filter((tool) => typeof valueAt(tool, "callTool") !== "function")
    : tools;
}

function inCallOrder(parts: readonly WirePart[], calls: readonly unknown[]): WirePart[] {
  const keyOf = (exchange: unknown): unknown => valueAt(exchange, "id") ?? valueAt(exchange, "name");
  const positions = Map.groupBy([...calls.keys()].reverse(), (position) => keyOf(calls[position]));
  return parts
    .map((part) => ({
      part,
      position: positions.get(keyOf(field(part, "functionResponse")))?.pop() ?? calls.length,
    }))
    .sort((one, other) => one.position - other.position)
    .map(({ part }) => part);
}
