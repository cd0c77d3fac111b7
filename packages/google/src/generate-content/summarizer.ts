import type { SummaryReply } from "@contextfold/core";
import {
  callForSummary,
  carriedFields,
  carriedHeaders,
  type ModelSummaryRequest,
  pick,
  recordsIn,
  type SummaryCollector,
  valueAt,
} from "@contextfold/core/adapter";
import type { GenerateContentConfig, GenerateContentResponse } from "@google/genai";
import type { Connection } from "../connection.ts";
import type { ContentParams } from "../sdk-types.ts";
import { contentRoute } from "./client.ts";
import { field } from "./parts.ts";

/** The SDK has in `config` what a body on the wire has at its top and in `generationConfig`. */
export function summarizesView(request: unknown): boolean {
  const settings = valueAt(request, "config") ?? request;
  const generation = valueAt(request, "config") ?? field(request, "generationConfig");
  const mode = field(field(field(settings, "toolConfig"), "functionCallingConfig"), "mode");
  const isText = (field(generation, "responseMimeType") ?? "text/plain") === "text/plain";
  const hasMcp = recordsIn(field(settings, "tools")).some((tool) => field(tool, "mcpServers"));
  return isText && !hasMcp && !/^any$/i.test(String(mode)) && !field(generation, "stopSequences");
}

export function summarize({ client, route }: Connection, asked: ModelSummaryRequest): Promise<SummaryReply> {
  const { model, prompt, maxOutput, request, signal } = asked;
  // This API keeps all its parameters in `config`, so the caller may give them with or without that wrapper.
  const { config, ...bare }: { config?: GenerateContentConfig } = asked.params ?? {};
  const callers = carriedFields(Object(valueAt(request, "config")), model === valueAt(request, "model"));
  const headers = {
    ...carriedHeaders(valueAt(request, "config", "httpOptions", "headers")),
    ...route.headers,
  };
  // Only a wrapped client's connection has the request's route.
  const httpOptions = {
    ...pick(Object(callers.httpOptions), ["extraBody"]),
    ...contentRoute(request as ContentParams),
    ...route,
    headers,
  };

  return callForSummary(
    { ...asked, params: { ...bare, ...config } },
    {
      carried: { ...callers, httpOptions },
      own: { maxOutputTokens: [{ maxOutputTokens: maxOutput }, {}] },
      async send({ stream, ...fields }, reply) {
        const view = asked.view as ContentParams | undefined;
        // The SDK would run any tool of the view's that the model calls.
        const kept = view && {
          ...view.config,
          httpOptions: { ...view.config?.httpOptions, ...httpOptions },
          automaticFunctionCalling: { disable: true },
        };
        const params = {
          model,
          contents: view?.contents ?? [{ role: "user", parts: [{ text: prompt }] }],
          config: { ...kept, ...fields, automaticContinuation: false, abortSignal: signal },
        };
        if (stream === false) return read(await client.models.generateContent(params), reply);
        try {
          for await (const chunk of await client.models.generateContentStream(params)) read(chunk, reply);
        } catch (error) {
          // The SDK says this of an answer in plain JSON too. A reply without an end is never used.
          if (!String(valueAt(error, "message")).startsWith("Incomplete JSON segment")) throw error;
        }
      },
    },
  );
}

function read(chunk: GenerateContentResponse, reply: SummaryCollector): void {
  const { candidates, promptFeedback, usageMetadata: usage } = chunk;
  const { content, finishReason } = candidates?.find(({ index }) => !index) ?? {};
  reply.add(content?.parts);
  reply.end(promptFeedback?.blockReason ? "refusal" : finishReason);
  reply.count(
    usage?.promptTokenCount,
    (usage?.candidatesTokenCount ?? 0) + (usage?.thoughtsTokenCount ?? 0),
    usage?.cachedContentTokenCount,
  );
}
