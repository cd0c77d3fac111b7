import { asString, isRecord, valueAt } from "@contextfold/core/adapter";
import { countAt, type Json, listAt, ofType, textOf } from "./json.ts";
import type { Message, Protocol } from "./protocol.ts";

/** The documented stand-in for the signature of a call that the model did not make. */
export const UNSIGNED = "skip_thought_signature_validator";

export const geminiProtocol: Protocol = {
  itemsMember: "contents",

  purposeOf: (path) => (/:(?:streamG|g)enerateContent$/.test(path) ? "generate" : undefined),

  read(body) {
    const items = listAt(body, "contents");
    return {
      system: textOf(valueAt(body, "systemInstruction", "parts")),
      items,
      messages: items.map(readContent),
      maxOutput: countAt(body, "generationConfig", "maxOutputTokens"),
    };
  },

  usageIn(value) {
    const count = (name: string): number | undefined => countAt(value, "usageMetadata", name);
    return {
      input: count("promptTokenCount"),
      cached: count("cachedContentTokenCount"),
      output: withThoughts(count("candidatesTokenCount"), count("thoughtsTokenCount")),
    };
  },
};

function readContent(content: Json): Message {
  const parts = listAt(content, "parts");
  const members = (name: string): Json[] => parts.map((part) => part[name]).filter(isRecord);
  return {
    role: content.role === "model" ? "assistant" : "user",
    text: textOf(parts.filter(({ thought }) => !thought)),
    calls: members("functionCall").map(({ id, name }) => String(id ?? name)),
    results: members("functionResponse").map(({ id, name, response }) => ({
      id: String(id ?? name),
      text: Object.values(response ?? {}).join("\n"),
    })),
    images: members("inlineData").length,
    hasReasoning: parts.some(({ thoughtSignature }) => thoughtSignature && thoughtSignature !== UNSIGNED),
  };
}

export const interactionsProtocol: Protocol = {
  itemsMember: "input",
  chainMember: "previous_interaction_id",

  purposeOf: (path) => (path.endsWith("/interactions") ? "generate" : undefined),

  read(body) {
    const input = valueAt(body, "input");
    const items = typeof input === "string" ? [{ type: "user_input", content: input }] : listAt(input);
    return {
      system: textOf(valueAt(body, "system_instruction")),
      items,
      messages: items.map(readStep),
      previous: asString(valueAt(body, "previous_interaction_id")),
      maxOutput: countAt(body, "generation_config", "max_output_tokens"),
    };
  },

  usageIn(value) {
    const usage = valueAt(value, "usage") ?? valueAt(value, "interaction", "usage");
    return {
      input: countAt(usage, "total_input_tokens"),
      cached: countAt(usage, "total_cached_tokens"),
      output: withThoughts(countAt(usage, "total_output_tokens"), countAt(usage, "total_thought_tokens")),
    };
  },
};

function readStep({ type, id, call_id, content, result, signature }: Json): Message {
  if (type === "function_result")
    return { role: "user", text: "", results: [{ id: String(call_id), text: textOf(result) }] };
  return {
    role: type === "user_input" ? "user" : "assistant",
    text: textOf(content),
    calls: type === "function_call" ? [String(id)] : [],
    images: ofType(content, "image").length,
    hasReasoning: type === "thought" && signature !== UNSIGNED,
  };
}

function withThoughts(output: number | undefined, thoughts: number | undefined): number | undefined {
  return output === undefined ? thoughts : output + (thoughts ?? 0);
}
