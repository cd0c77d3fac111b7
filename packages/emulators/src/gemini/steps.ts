import { asString, isObject, type Json, objects } from "../json.ts";
import type { Output } from "../model/generate.ts";
import type { Call } from "../server/contract.ts";
import { Refusal } from "../server/refusal.ts";
import { type Content, thoughtSeal } from "./parts.ts";

const MEDIA_TYPES = new Map<unknown, string>([
  ["image", "image/png"],
  ["document", "application/pdf"],
  ["audio", "audio/wav"],
  ["video", "video/mp4"],
]);

const isContent = ({ type }: Json): boolean => type === "text" || MEDIA_TYPES.has(type);

/** The input of an interaction may be a string, one content, a list of contents or a list of steps. */
export function readSteps(input: unknown): Json[] {
  const given = typeof input === "string" ? { type: "text", text: input } : input;
  const list = objects(isObject(given) ? [given] : given, "input");
  if (list.some(({ type }) => typeof type !== "string"))
    throw new Refusal("invalid-request", "input: each step needs a type");
  if (list.length && list.every(isContent)) return [{ type: "user_input", content: list }];
  return list.map((step) => (isContent(step) ? { type: "user_input", content: [step] } : step));
}

function toPart({ type, text, data, mime_type, resolution }: Json): Json {
  if (type === "text") return { text: asString(text) };
  return {
    inlineData: { mimeType: mime_type ?? MEDIA_TYPES.get(type), data },
    mediaResolution: { level: resolution },
  };
}

function resultPart({ call_id, name, result }: Json): Json {
  const parts =
    Array.isArray(result) && result.every((part) => isObject(part) && isContent(part))
      ? result.map(toPart)
      : undefined;
  const output = parts?.flatMap(({ text }) => text ?? []).join("\n") ?? result;
  const response = isObject(output) ? output : { output };
  return {
    functionResponse: { id: call_id, name, response, parts: parts?.filter(({ inlineData }) => inlineData) },
  };
}

/** Rewrites steps as contents, so that one set of rules and prices serves both APIs. */
export function toContents(steps: Json[]): Content[] {
  const contents: Content[] = [];
  const called = new Set<unknown>();
  let previous: unknown;
  for (const step of steps) {
    const last = contents.at(-1);
    const add = (role: Content["role"], parts: Json[], joins = last?.role === role): void => {
      if (joins) last?.parts.push(...parts);
      else contents.push({ role, parts });
    };
    const content = (): Json[] => objects(step.content, "input.content").map(toPart);
    if (step.type === "user_input") add("user", content(), false);
    else if (step.type === "model_output") add("model", content());
    else if (step.type === "thought")
      add("model", [{ text: "", thought: true, thoughtSignature: step.signature }]);
    else if (step.type === "function_call") {
      called.add(step.id);
      // The step's thought signs its first call, which takes over the signature.
      const thought = last?.role === "model" ? last.parts.find((part) => part.thought) : undefined;
      const functionCall = { id: step.id, name: step.name, args: step.arguments };
      add("model", [{ functionCall, thoughtSignature: thought?.thoughtSignature }]);
      if (thought) thought.thoughtSignature = undefined;
    } else if (step.type === "function_result") {
      if (!called.delete(step.call_id)) {
        throw new Refusal(
          "invalid-history",
          "Please ensure that function response turn comes immediately after a function call turn.",
        );
      }
      add("user", [resultPart(step)], previous === step.type);
    } else add("model", [{ builtIn: step }]);
    previous = step.type;
  }
  return contents;
}

export function outputSteps({ options }: Call, output: Output, showsThought: boolean): Json[] {
  const { reasoning, reasoningTokens, text, calls } = output;
  const summary = showsThought && reasoning ? [{ type: "text", text: reasoning }] : undefined;
  const thought = { type: "thought", signature: thoughtSeal.close({ tokens: reasoningTokens }), summary };
  return [
    ...(options.reasoning === false ? [] : [thought]),
    ...(text ? [{ type: "model_output", content: [{ type: "text", text }] }] : []),
    ...calls.map(({ id, name, input }) => ({ type: "function_call", id, name, arguments: input })),
  ];
}
