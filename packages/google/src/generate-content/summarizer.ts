import type { SummaryReply } from "@contextfold/core";
import type { ModelSummaryRequest } from "@contextfold/core/adapter";
import type { GenerateContentConfig } from "@google/genai";
import type { Connection } from "../connection.ts";

const REFUSED = /SAFETY|RECITATION|BLOCKLIST|PROHIBITED|SPII|LANGUAGE/;

export async function summarize(
  { client, route }: Connection,
  { model, prompt, maxOutput, params, signal, onText }: ModelSummaryRequest,
): Promise<SummaryReply> {
  // This API keeps all its parameters in `config`, so the caller may give them with or without that wrapper.
  const { config, ...bare }: GenerateContentConfig & { config?: GenerateContentConfig } = params ?? {};
  const extra = { ...bare, ...config };
  const headers = { ...route.headers, ...extra.httpOptions?.headers };
  const chunks = await client.models.generateContentStream({
    model,
    contents: [{ role: "user", parts: [{ text: prompt }] }],
    config: {
      maxOutputTokens: maxOutput,
      ...extra,
      httpOptions: { ...route, ...extra.httpOptions, headers },
      automaticContinuation: false,
      abortSignal: signal,
    },
  });

  const reply: SummaryReply = { text: "", stop: "cut-off" };
  for await (const { candidates, promptFeedback, usageMetadata: usage } of chunks) {
    const { content, finishReason = "" } = candidates?.[0] ?? {};
    for (const { text = "", thought } of content?.parts ?? []) {
      onText(text);
      if (!thought) reply.text += text;
    }
    if (finishReason === "STOP") reply.stop = "complete";
    if (promptFeedback?.blockReason || REFUSED.test(finishReason)) reply.stop = "refusal";
    if (!usage?.promptTokenCount) continue;
    const outputTokens = (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0);
    reply.usage = { inputTokens: usage.promptTokenCount, outputTokens };
  }
  return reply;
}
