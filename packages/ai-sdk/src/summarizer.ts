import { AsyncLocalStorage } from "node:async_hooks";
import type { SummaryReply } from "@contextfold/core";
import {
  callForSummary,
  carriedFields,
  carriedHeaders,
  type ModelSummaryRequest,
  pick,
  type SummaryCall,
  type SummaryCollector,
  valueAt,
} from "@contextfold/core/adapter";
import { generateText, NoOutputGeneratedError, streamText } from "ai";
import type { AnyModel, Model, Params } from "./sdk-types.ts";

/** A model, and the call on whose behalf it summarizes. */
export interface Connection {
  model: AnyModel;
  params?: Params | undefined;
  /** Another model that writes the summaries. */
  summarizer?: AnyModel | undefined;
}

interface Settings {
  model: AnyModel;
  prompt: string;
}

/** For a server that demands instructions. The caller's own would steer the summary. */
const INSTRUCTIONS = "Do what the user's message asks.";

const summarizing = new AsyncLocalStorage<true>();

/** Whether the present call is for a summary, which must not be compacted in its turn. */
export function isSummarizing(): boolean {
  return summarizing.getStore() === true;
}

export function summarizesView({
  toolChoice,
  responseFormat,
  stopSequences,
  tools = [],
  providerOptions,
}: Params): boolean {
  const isFree = ["auto", "none"].includes(toolChoice?.type ?? "auto") && !stopSequences?.length;
  const hasMcp =
    providerOptions?.anthropic?.mcpServers ||
    tools.some((tool) => tool.type === "provider" && tool.id.endsWith(".mcp"));
  return isFree && responseFormat?.type !== "json" && !hasMcp;
}

export function summarize(call: Connection, given: ModelSummaryRequest): Promise<SummaryReply> {
  const { summarizer, params } = call;
  const model = summarizer ?? call.model;
  const own = given.request ?? params ?? {};
  // Another model object may lead to another server, so it gets no headers. The options are for one provider only.
  const isSameProvider = model.provider.split(".")[0] === call.model.provider.split(".")[0];
  const request = summarizer ? pick(own, isSameProvider ? ["providerOptions"] : []) : own;
  const asked = { ...given, request };
  const { prompt, maxOutput, signal } = asked;
  const headers = carriedHeaders(valueAt(request, "headers"));
  return callForSummary(asked, {
    carried: carriedFields(pick(request, ["providerOptions", "reasoning"]), !summarizer),
    own: { maxOutputTokens: [{ maxOutputTokens: maxOutput }, {}], ...storedApiFields(model, asked) },
    send({ stream, ...fields }, reply) {
      if (given.view)
        return summarizing.run(
          true,
          continued,
          call.model,
          { ...(given.view as Params), abortSignal: signal },
          reply,
        );
      const settings = { headers, ...fields, model, prompt, abortSignal: signal };
      return summarizing.run(true, stream === false ? generated : streamed, settings, reply);
    },
  });
}

/** The Responses and Interactions APIs store a call unless they are told not to. */
function storedApiFields(
  { provider }: AnyModel,
  { request, params }: ModelSummaryRequest,
): SummaryCall["own"] {
  if (provider.endsWith(".interactions"))
    return { store: [{ providerOptions: { google: { store: false } } }, {}] };
  if (!provider.endsWith(".responses")) return {};
  // The Azure provider reads only its own options if there are any, and otherwise those of OpenAI.
  const hasAzure = [request, params].some((settings) => valueAt(settings, "providerOptions", "azure"));
  const forProvider = (options: object): Record<string, unknown> => ({
    providerOptions: { openai: options, ...(hasAzure && { azure: options }) },
  });
  const instructions = valueAt(request, "providerOptions", "openai", "instructions");
  return {
    store: [forProvider({ store: false }), {}],
    instructions: [
      {},
      forProvider({ instructions: INSTRUCTIONS }),
      ...(instructions ? [forProvider({ instructions })] : []),
    ],
  };
}

/** A view is in the model's own form already, and no tool may run. */
async function continued(model: AnyModel, view: Params, reply: SummaryCollector): Promise<void> {
  for await (const part of (await (model as Model).doStream(view)).stream) {
    if (part.type === "error") throw part.error;
    if (part.type === "text-delta") reply.add(part.delta);
    if (part.type === "reasoning-delta") reply.addReasoning(part.delta);
    if (part.type !== "finish") continue;
    const {
      finishReason: { unified, raw },
      usage: { inputTokens, outputTokens },
    } = part;
    reply.end(unified === "other" ? raw : unified);
    reply.count(inputTokens.total, outputTokens.total, inputTokens.cacheRead);
  }
}

async function generated(settings: Settings, reply: SummaryCollector): Promise<void> {
  const result = await generateText(settings);
  reply.add(result.text);
  end(result, reply);
}

async function streamed(settings: Settings, reply: SummaryCollector): Promise<void> {
  // The error is thrown below. Without this handler, the SDK would also log it.
  for await (const part of streamText({ ...settings, onError() {} }).stream) {
    if (part.type === "error" && !NoOutputGeneratedError.isInstance(part.error)) throw part.error;
    if (part.type === "text-delta") reply.add(part.text);
    if (part.type === "reasoning-delta") reply.addReasoning(part.text);
    if (part.type === "finish-step" && part.finishReason !== "interrupted") end(part, reply);
  }
}

function end(
  step: Pick<Awaited<ReturnType<typeof generateText>>, "finishReason" | "rawFinishReason" | "usage">,
  reply: SummaryCollector,
): void {
  // The SDK has no name for a compatible server's reasons, such as "eos".
  reply.end(step.finishReason === "other" ? step.rawFinishReason : step.finishReason);
  reply.count(step.usage.inputTokens, step.usage.outputTokens);
}
