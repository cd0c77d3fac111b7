import { asString, isRecord } from "@contextfold/core/adapter";
import { isItem, LISTS, recordsIn } from "./clues.ts";
import { ALLOWANCE } from "./numbers.ts";

/** Adapters ignore an output allowance that is no number, which would leave no room for the reply. */
export function findBodyFault(body: Record<string, unknown>): string | undefined {
  const [name] =
    recordsIn([body, body.config, body.generationConfig, body.generation_config])
      .flatMap((settings) => Object.entries(settings))
      .find(([name, value]) => ALLOWANCE.test(name) && value !== null && typeof value !== "number") ?? [];
  return name && `"${name}" must be a number of tokens`;
}

/**
 * What makes a value no item in any format. Adapters pass on what they do not know, so they would take these
 * for empty or opaque items, and cut another tool's history at the wrong places.
 */
export function findItemFault(value: unknown): string | undefined {
  if (!isRecord(value)) return "is not an object";
  if (!isItem(value)) {
    if (Object.keys(LISTS).some((name) => name in value) && !value.type)
      return "is a whole request; give one conversation at a time";
    const isReference = Object.keys(value).length === 1 && asString(value.id);
    return asString(value.type) || isReference ? undefined : 'has no "role", "type" or "parts"';
  }
  if (value.role === "user" && !("content" in value || "parts" in value))
    return 'has no "content" or "parts"';

  const types = recordsIn(value.content).map(({ type }) => type);
  if (types.includes(undefined)) return 'has a content block without a "type"';
  const foreign = types.find((type) => type === "tool-call" || type === "toolCall");
  return foreign ? `has a block of type "${foreign}", which none of the formats has` : undefined;
}
