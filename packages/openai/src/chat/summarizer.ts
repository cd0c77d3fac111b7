import type { SummaryReply } from "@contextfold/core";
import {
  asString,
  callForSummary,
  carriedFields,
  eventsOf,
  type ModelSummaryRequest,
  type SummaryCollector,
  valueAt,
} from "@contextfold/core/adapter";
import type OpenAI from "openai";
import { type Connection, isOfficial } from "../connection.ts";
import { failure } from "../errors.ts";
import type { ChatParams } from "../sdk-types.ts";

export function summarizesView({ tool_choice, response_format, stop, n, audio }: ChatParams): boolean {
  const isFree = ["auto", "none"].includes(String(tool_choice ?? "auto")) && !stop?.length;
  return isFree && (response_format?.type ?? "text") === "text" && (n ?? 1) === 1 && !audio;
}

export function summarize(
  { client, account }: Connection,
  asked: ModelSummaryRequest,
): Promise<SummaryReply> {
  const { model, prompt, maxOutput, params, request, signal } = asked;
  const isSameModel = model === valueAt(request, "model");
  const isOpenAI = isOfficial(client) || /^(?:gpt-[5-9]|o\d)/.test(model);
  // OpenAI's reasoning models refuse the old name, and some other servers ignore or refuse the new one.
  const caps = [{ max_tokens: maxOutput }, { max_completion_tokens: maxOutput }];
  if (isOpenAI || valueAt(request, "max_completion_tokens")) caps.reverse();
  const hasOwnCap = params && ("max_tokens" in params || "max_completion_tokens" in params);
  const { completions } = (request && !isSameModel ? withoutDeployment(client) : client).chat;

  const usage = { stream_options: [{ stream_options: { include_usage: true } }, {}] };

  return callForSummary(asked, {
    carried: carriedFields(request, isSameModel),
    own: {
      ...(!hasOwnCap && { max_tokens: [...caps, {}] }),
      ...(isOpenAI && usage),
    },
    ownInView: usage,
    send({ stream_options, ...fields }, reply) {
      const isStreamed = fields.stream !== false;
      const body = asked.view
        ? { ...asked.view, ...fields, stream_options: isStreamed ? stream_options : undefined }
        : {
            ...fields,
            ...(isStreamed && { stream_options }),
            model,
            messages: [{ role: "user", content: prompt }],
          };
      const cap = fields.max_completion_tokens ?? fields.max_tokens;
      const options = { ...account, headers: { ...asked.headers, ...account.headers }, signal };
      return read(eventsOf(completions.create(body as ChatParams, options)), reply, cap);
    },
  });
}

/** An Azure client that was given a deployment sends everything there. Without one, it goes by the model's name. */
function withoutDeployment(client: OpenAI): OpenAI {
  if (!valueAt(client, "deploymentName")) return client;
  return Object.assign(client.withOptions({}), { deploymentName: undefined });
}

async function read(chunks: AsyncIterable<unknown>, reply: SummaryCollector, cap: unknown): Promise<void> {
  let hasDeltas = false;
  let hasEnding = false;
  let isWhole = false;
  for await (const chunk of chunks) {
    const error = failure(chunk);
    if (error) throw error;
    const choices = [valueAt(chunk, "choices") ?? []].flat();
    const choice: unknown = choices.find((candidate) => !valueAt(candidate, "index"));
    const delta = valueAt(choice, "delta");
    const message = valueAt(choice, "message");
    for (const part of [delta, message]) {
      reply.addReasoning(
        valueAt(part, "reasoning_content") ||
          valueAt(part, "reasoning") ||
          valueAt(part, "reasoning_details"),
      );
      if (valueAt(part, "refusal")) reply.end("refusal");
      if ([valueAt(part, "tool_calls") ?? []].flat().length > 0) reply.end("tool_calls");
    }

    // Some servers have the text in `message`, either beside the deltas or in their place.
    const piece = valueAt(delta, "content") || asString(delta) || valueAt(choice, "text");
    hasDeltas ||= Boolean(piece);
    if (hasDeltas && !piece) reply.replace(valueAt(message, "content"));
    else reply.add(piece || valueAt(message, "content"));

    const ending = valueAt(choice, "finish_reason");
    reply.end(ending);
    hasEnding ||= Boolean(ending);
    const usage = valueAt(chunk, "usage");
    isWhole =
      valueAt(chunk, "object") === "chat.completion" ? !delta : hasDeltas && !choice && Boolean(usage);
    reply.count(
      valueAt(usage, "prompt_tokens"),
      valueAt(usage, "completion_tokens"),
      valueAt(usage, "prompt_tokens_details", "cached_tokens"),
    );
    // Compatible servers may say "stop" even when the reply was cut off at its cap.
    if (cap && valueAt(usage, "completion_tokens") === cap) reply.end("length");
  }
  // Some servers give no reason. A whole reply, or a last chunk with only the usage, shows that nothing was lost.
  if (isWhole && !hasEnding) reply.end("stop");
}
