import type { Provider } from "@contextfold/core";
import { compact, gemini, withCompaction } from "@contextfold/google";
import {
  type Content,
  FunctionCallingConfigMode,
  type GenerateContentResponse,
  GoogleGenAI,
  type GenerateContentParameters as Request,
} from "@google/genai";
import { geminiProtocol, UNSIGNED } from "../protocols/gemini.ts";
import type { Driver, Endpoint } from "./driver.ts";

export function googleClient({ url, apiKey, fetch }: Endpoint): GoogleGenAI {
  return new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { ...(url && { baseUrl: url }), fetch } });
}

export const geminiDriver: Driver<GoogleGenAI, Request, Content> = {
  api: "gemini",
  protocol: geminiProtocol,
  client: googleClient,
  provider: (client) => gemini(client) as Provider<Request, Content>,
  wrapper: { withCompaction, compact },

  request: ({ model, system, items, maxOutput, tools, mustCallTool }) => ({
    model,
    contents: items,
    config: {
      systemInstruction: system,
      maxOutputTokens: maxOutput,
      automaticContinuation: false,
      ...(tools.length > 0 && {
        tools: [
          {
            functionDeclarations: tools.map(({ parameters, ...tool }) => ({
              ...tool,
              parametersJsonSchema: parameters,
            })),
          },
        ],
      }),
      ...(mustCallTool && { toolConfig: { functionCallingConfig: { mode: FunctionCallingConfigMode.ANY } } }),
    },
  }),

  user: (text, data) => [
    { role: "user", parts: [...(data ? [{ inlineData: { mimeType: "image/png", data } }] : []), { text }] },
  ],

  assistant: (turn) => [
    {
      role: "model",
      parts:
        typeof turn === "string"
          ? [{ text: turn }]
          : turn.map(({ id, name, input }) => ({
              functionCall: { ...(id && { id }), name, args: input },
              thoughtSignature: UNSIGNED,
            })),
    },
  ],

  results: (results) => [
    {
      role: "user",
      parts: results.map(({ call: { id, name }, text }) => ({
        functionResponse: { ...(id && { id }), name, response: { output: text } },
      })),
    },
  ],

  call({ models }, request, { stream, signal }) {
    const params = { ...request, config: { ...request.config, ...(signal && { abortSignal: signal }) } };
    return stream ? models.generateContentStream(params) : models.generateContent(params);
  },

  assemble: (chunks: readonly GenerateContentResponse[]) => ({
    candidates: [
      { content: { parts: chunks.flatMap((chunk) => chunk.candidates?.[0]?.content?.parts ?? []) } },
    ],
  }),

  itemsOf({ candidates }: GenerateContentResponse) {
    const parts = candidates?.[0]?.content?.parts ?? [];
    return parts.length > 0 ? [{ role: "model", parts }] : [];
  },

  callsIn: (items) =>
    items
      .flatMap(({ parts = [] }) => parts.flatMap(({ functionCall }) => functionCall ?? []))
      .map(({ id, name = "", args = {} }) => ({ id, name, input: args })),
};
