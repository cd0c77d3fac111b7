import { editList, type PartEdits, parseStructure, pick } from "@contextfold/core/adapter";
import { fixedOutput, hasFixedInput } from "./built-in-tools.ts";
import { optionOf, withOption, withoutOption } from "./metadata.ts";
import { isReasoning, partsOf } from "./parts.ts";
import type { Message, MessagePart, PartOf, ToolOutput } from "./sdk-types.ts";

/** Google's documented stand-in for a signature that the model cannot verify. */
const UNSIGNED = "skip_thought_signature_validator";

export function editMessage(message: Message, edits: PartEdits): Message | undefined {
  const before = partsOf(message);
  const parts = editList(before, edits, replacePart);
  if (message.role === "system") {
    const [part] = parts;
    return part?.type === "text" ? { ...message, content: part.text } : undefined;
  }
  // OpenAI is sent a reference in place of a part that has an id, so the edit would be lost. The id has to go, and
  // with it the reasoning, which is refused unless the items of its response follow by their ids.
  const isStored = before.some((part, index) => edits[index] !== undefined && optionOf(part, "itemId"));
  return withParts(message, isStored && message.role === "assistant" ? withoutReasoning(parts) : parts);
}

export function stripReasoning(message: Message): Message | undefined {
  if (message.role !== "assistant") return message;
  const before = partsOf(message);
  const parts = withoutReasoning(before);
  const isSame = parts.length === before.length && parts.every((part, index) => part === before[index]);
  return isSame ? message : withParts(message, parts);
}

function withParts(message: Message, content: readonly MessagePart[]): Message | undefined {
  // Edits only make parts that the message's role may hold.
  return content.length > 0 ? ({ ...message, content } as Message) : undefined;
}

function replacePart(part: MessagePart, text: string): MessagePart {
  if (part.type === "tool-result")
    return { ...part, output: fixedOutput(part, text) ?? textOutput(part, text) };
  if (part.type !== "tool-call")
    return withoutOption({ ...pick(part, ["providerOptions"]), type: "text", text }, "citations");
  if (typeof part.input === "string") return { ...part, input: text };
  const input = parseStructure(text) ?? { input: text };
  // A built-in tool's input has a fixed shape, so the edit applies only if it did no more than shorten strings.
  return hasFixedInput(part) && "clipped" in input ? part : { ...part, input };
}

function textOutput({ output }: PartOf<"tool-result">, value: string): ToolOutput {
  if (output.type === "execution-denied") return { ...output, reason: value };
  const type = output.type.startsWith("error") ? "error-text" : "text";
  return { ...pick(output, ["providerOptions"]), type, value };
}

function withoutReasoning(parts: readonly MessagePart[]): MessagePart[] {
  // A tool call that OpenAI ran itself can be sent only by its id, and the id requires the reasoning of its response.
  const isTied = parts.some((part) => isReasoning(part) && optionOf(part, "itemId"));
  const tied = new Set(
    parts.flatMap((part) => (isTied && part.type === "tool-result" ? part.toolCallId : [])),
  );

  return parts.flatMap((part): MessagePart | MessagePart[] => {
    if ("toolCallId" in part && tied.has(part.toolCallId)) return [];
    if (isReasoning(part)) return part.providerOptions?.google?.signature ? unsignedThought() : [];
    if (part.type === "tool-call")
      return withOption(
        part.providerExecuted ? part : withoutOption(part, "itemId"),
        ["thoughtSignature"],
        UNSIGNED,
      );
    if (part.type !== "text" && part.type !== "file") return part;
    const bare = withoutOption(part, "itemId", "thoughtSignature");
    return bare !== part && bare.type === "text" && bare.text === "" ? [] : bare;
  });
}

/** Google's Interactions API wants a thought before the calls of a turn. */
function unsignedThought(): MessagePart {
  return { type: "reasoning", text: "", providerOptions: { google: { signature: UNSIGNED } } };
}
