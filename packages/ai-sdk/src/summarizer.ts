import { AsyncLocalStorage } from "node:async_hooks";
import type { SummaryReply } from "@contextfold/core";
import { bindingHeaders, type ModelSummaryRequest, pick, valueAt } from "@contextfold/core/adapter";
import { streamText } from "ai";
import type { AnyModel, Params, ProviderOptions } from "./sdk-types.ts";

/** A model, and the call on whose behalf it summarizes. */
export interface Connection {
  model: AnyModel;
  params?: Params | undefined;
}

const summarizing = new AsyncLocalStorage<true>();

/** Whether the present call is for a summary, which must not be compacted in its turn. */
export function isSummarizing(): boolean {
  return summarizing.getStore() === true;
}

export async function summarize(
  { model, params: call }: Connection,
  { prompt, maxOutput, params, signal, onText }: ModelSummaryRequest,
): Promise<SummaryReply> {
  const { stream } = summarizing.run(true, () =>
    streamText({
      maxOutputTokens: maxOutput,
      headers: bindingHeaders(call?.headers),
      ...params,
      providerOptions: providerOptionsFor(model, call, params),
      model,
      prompt,
      abortSignal: signal,
      // The error is thrown below. Without this handler, the SDK would also log it.
      onError() {},
    }),
  );

  const reply: SummaryReply = { text: "", stop: "cut-off" };
  for await (const part of stream) {
    if (part.type === "error") throw part.error;
    if (part.type === "text-delta") reply.text += part.text;
    if (part.type === "text-delta" || part.type === "reasoning-delta") onText(part.text);
    if (part.type !== "finish-step") continue;
    if (part.finishReason === "stop") reply.stop = "complete";
    if (part.finishReason === "content-filter") reply.stop = "refusal";
    const { inputTokens, outputTokens = 0 } = part.usage;
    reply.usage = inputTokens === undefined ? undefined : { inputTokens, outputTokens };
  }
  signal.throwIfAborted();
  return reply;
}

function providerOptionsFor(model: AnyModel, call: Params | undefined, extra: unknown): ProviderOptions {
  const given: ProviderOptions = Object(valueAt(extra, "providerOptions"));
  return {
    // A gateway's options choose the account, and the providers that may see the conversation.
    ...pick(call?.providerOptions ?? {}, ["gateway"]),
    ...given,
    ...(model.provider.endsWith(".responses") && { openai: { store: false, ...given.openai } }),
  };
}
