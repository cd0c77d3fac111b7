import { gemini } from "@contextfold/google";
import { GoogleGenAI } from "@google/genai";
import type { Dialect } from "./dialect.ts";

const text = (value) => (value ? [{ text: value }] : []);
const image = (data) => (data ? [{ inlineData: { mimeType: "image/png", data } }] : []);
const names = (content, field) =>
  (content?.parts ?? []).flatMap((part) => (part[field] ? `${part[field].name}/${part[field].id}` : []));

export const contents: Dialect = {
  name: "gemini",
  provider: gemini,
  request: (items, { system, maxOutput, model = "test-model", tools } = {}) => ({
    model,
    contents: items,
    config: {
      ...(system && { systemInstruction: system }),
      ...(tools && { tools: [{ functionDeclarations: tools }] }),
      ...(maxOutput && { maxOutputTokens: maxOutput }),
    },
  }),
  items: (request) => request.contents,
  maxOutput: (request) => (request.config ?? request.generationConfig)?.maxOutputTokens,

  render(step) {
    if ("user" in step) return [{ role: "user", parts: [...image(step.image), ...text(step.user)] }];
    if ("system" in step) return [];
    if ("orphan" in step)
      return [
        {
          role: "user",
          parts: [{ functionResponse: { name: "gone", id: "gone", response: { output: step.orphan } } }],
        },
      ];
    if (!("calls" in step)) return [{ role: "model", parts: text(step.say) }];
    // Calls carry no ids here, so results can only be paired by name and position.
    const calls = step.calls.map(({ name, args }, index) => ({
      functionCall: { name, args },
      ...(index === 0 && { thoughtSignature: step.signature ?? "c2lnbmVk" }),
    }));
    const answer = [
      ...step.calls
        .filter((call) => call.result !== undefined)
        .map((call) => ({
          functionResponse: {
            name: call.name,
            response: { [call.failed ? "error" : "output"]: call.result },
            ...(call.image && { parts: image(call.image) }),
          },
        })),
      ...text(step.note),
    ];
    return [
      { role: "model", parts: [...text(step.say), ...calls] },
      ...(answer.length > 0 ? [{ role: "user", parts: answer }] : []),
    ];
  },

  problems(items) {
    const problems = items[0]?.role === "user" ? [] : ["does not open with the user"];
    const isSigned = items.some((content) => content.parts.some((part) => part.thoughtSignature));
    for (const [index, content] of items.entries()) {
      if (content.parts.length === 0) problems.push(`${index} is empty`);
      const calls = names(items[index - 1], "functionCall");
      const results = names(content, "functionResponse");
      if (calls.join() !== results.join()) problems.push(`${index} answers [${results}] for [${calls}]`);
      const call = content.parts.find((part) => part.functionCall);
      if (call && items[index - 1]?.role !== "user")
        problems.push(`${index} calls without a user turn before it`);
      if (call && isSigned && !call.thoughtSignature) problems.push(`${index} lost its signature`);
    }
    return problems;
  },

  userTexts: (items) =>
    items
      .filter(({ role }) => role === "user")
      .flatMap(({ parts }) => parts.flatMap((part) => part.text ?? [])),

  connect(fetch) {
    const client = new GoogleGenAI({ apiKey: "test", httpOptions: { baseUrl: "http://127.0.0.1:9", fetch } });
    return (request) => client.models.generateContent(request);
  },
  reply: (tokens) => ({
    candidates: [],
    usageMetadata: { promptTokenCount: tokens, cachedContentTokenCount: tokens - 1 },
  }),
  overflow: (tokens, window) => ({
    error: {
      code: 400,
      status: "INVALID_ARGUMENT",
      message: `The input token count (${tokens}) exceeds the maximum number of tokens allowed (${window}).`,
    },
  }),
};
