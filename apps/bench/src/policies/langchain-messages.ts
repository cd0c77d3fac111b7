import {
  AIMessage,
  type BaseMessage,
  HumanMessage,
  SystemMessage,
  ToolMessage,
} from "@langchain/core/messages";
import { objectsIn, stringIn } from "../support/json.ts";
import { callPart, type Message, type Part, partsOf, resultPart, textParts } from "../transcripts/message.ts";

export function toLangChain(message: Message): BaseMessage {
  const [result] = partsOf(message, "result");
  if (result) return new ToolMessage({ tool_call_id: result.id, content: result.text });

  const content = message.parts.flatMap((part) => {
    if (part.type === "call") return [];
    return part.type === "reasoning"
      ? { type: "reasoning", reasoning: part.text }
      : { type: "text", text: part.text };
  });
  if (message.role === "system") return new SystemMessage({ content });
  if (message.role === "user") return new HumanMessage({ content });
  const calls = partsOf(message, "call").map(({ id, name, input }) => ({ id, name, args: input }));
  return new AIMessage({ content, tool_calls: calls });
}

export function fromLangChain(message: BaseMessage): Message {
  const { content, type } = message;
  if (type === "tool")
    return { role: "tool", parts: [resultPart((message as ToolMessage).tool_call_id, content)] };

  const parts =
    typeof content === "string"
      ? textParts(content)
      : objectsIn(content).flatMap((block): Part[] =>
          block.type === "reasoning"
            ? [{ type: "reasoning", text: stringIn(block.reasoning) }]
            : textParts([block]),
        );
  if (type !== "ai") return { role: type === "system" ? "system" : "user", parts };
  const calls = (message as AIMessage).tool_calls ?? [];
  return {
    role: "assistant",
    parts: [...parts, ...calls.map(({ id, name, args }) => callPart(id, name, args))],
  };
}
