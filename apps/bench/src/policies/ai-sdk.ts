import { type ModelMessage, pruneMessages } from "ai";
import { messageTokens } from "../judge/tokens.ts";
import { objectIn } from "../support/json.ts";
import { sum } from "../support/statistics.ts";
import { type Message, type Part, partsOf, textParts } from "../transcripts/message.ts";
import { toolNames } from "../transcripts/transcript.ts";
import { carryingOn, type Policy, thresholdOf } from "./policy.ts";

type ModelPart = Exclude<ModelMessage["content"], string>[number];

/** The recipe in the AI SDK's "Loop Control" guide, where the pruned list is the base for later steps. */
export const pruning: Policy = {
  name: "AI SDK `pruneMessages`",
  start(transcript, window) {
    const threshold = thresholdOf(transcript, window);
    const next = carryingOn(toModelMessages(transcript.messages), (history) =>
      sum(history.map(fromModelMessage), messageTokens) > threshold ? prune(history) : history,
    );
    return async (request) => (await next(request)).map(fromModelMessage);
  },
};

export function prune(messages: ModelMessage[]): ModelMessage[] {
  return pruneMessages({
    messages,
    reasoning: "all",
    toolCalls: "before-last-3-messages",
    emptyMessages: "remove",
  });
}

export function toModelMessages(messages: readonly Message[]): ModelMessage[] {
  const toolName = toolNames(messages);
  const toPart = (part: Part): ModelPart => {
    if (part.type === "call")
      return { type: "tool-call", toolCallId: part.id, toolName: part.name, input: part.input };
    if (part.type !== "result") return part;
    const output = { type: "text", value: part.text } as const;
    return { type: "tool-result", toolCallId: part.id, toolName: toolName(part.id), output };
  };
  return messages.map((message) => {
    const { role, parts } = message;
    if (role !== "system") return { role, content: parts.map(toPart) } as ModelMessage;
    const texts = partsOf(message, "text").map(({ text }) => text);
    return { role, content: texts.join("\n") };
  });
}

export function fromModelMessage({ role, content }: ModelMessage): Message {
  return { role, parts: typeof content === "string" ? textParts(content) : content.map(fromPart) };
}

function fromPart(part: ModelPart): Part {
  if (part.type === "text" || part.type === "reasoning") return { type: part.type, text: part.text };
  if (part.type === "tool-call")
    return { type: "call", id: part.toolCallId, name: part.toolName, input: objectIn(part.input) };
  if (part.type === "tool-result" && part.output.type === "text")
    return { type: "result", id: part.toolCallId, text: part.output.value };
  throw new Error(`The AI SDK returned a part that it was not given: ${part.type}.`);
}
