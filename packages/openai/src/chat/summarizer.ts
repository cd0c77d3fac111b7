import type { SummaryReply } from "@contextfold/core";
import { asString, type ModelSummaryRequest, valueAt } from "@contextfold/core/adapter";
import { type Connection, isOfficial } from "../connection.ts";
import { failure } from "../errors.ts";

export async function summarize(
  { client, account }: Connection,
  { model, prompt, maxOutput, params, signal, onText }: ModelSummaryRequest,
): Promise<SummaryReply> {
  // OpenAI's reasoning models refuse the old name, and some other servers ignore or refuse the new one.
  const isNewName = isOfficial(client) || /^(?:gpt-[5-9]|o\d)/.test(model);
  const hasOwnCap = params && ("max_tokens" in params || "max_completion_tokens" in params);
  const chunks = await client.chat.completions.create(
    {
      ...(!hasOwnCap && (isNewName ? { max_completion_tokens: maxOutput } : { max_tokens: maxOutput })),
      ...(isNewName && { stream_options: { include_usage: true } }),
      ...params,
      model,
      messages: [{ role: "user", content: prompt }],
      stream: true,
    },
    { ...account, signal },
  );

  const reply: SummaryReply = { text: "", stop: "cut-off" };
  let hasRefused = false;
  for await (const chunk of chunks) {
    const error = failure(chunk);
    if (error) throw error;
    if (chunk.usage)
      reply.usage = { inputTokens: chunk.usage.prompt_tokens, outputTokens: chunk.usage.completion_tokens };
    const { delta, finish_reason: ending } = chunk.choices?.[0] ?? {};
    reply.text += delta?.content ?? "";
    onText(
      delta?.content || (asString(valueAt(delta, "reasoning_content") ?? valueAt(delta, "reasoning")) ?? ""),
    );
    hasRefused ||= Boolean(delta?.refusal) || ending === "content_filter";
    if (ending === "stop") reply.stop = "complete";
  }
  return hasRefused ? { ...reply, stop: "refusal" } : reply;
}
