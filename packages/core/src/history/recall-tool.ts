import { isRecord } from "../util/values.ts";

/** A tool definition that each adapter converts to its provider's shape. */
export interface ToolDefinition {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: {
    type: "object";
    properties: Record<string, { type: "string" | "integer"; description: string }>;
  };
}

export const recallDefinition: ToolDefinition = {
  name: "recall",
  description:
    "Reads what was removed from this conversation to save room, word for word: earlier messages, tool calls and tool results. Give an item to read it, a query to search all that was removed, or both to search one item.",
  parameters: {
    type: "object",
    properties: {
      // This is a string, because models that fill in every field would send 0 for a number, and 0 is a valid item.
      item: { type: "string", description: 'A number from a marker ("item 12") or from the record ("#12").' },
      query: { type: "string", description: "Plain text to look for, such as a name. Not a pattern." },
      offset: { type: "integer", description: "Where to go on from, as an earlier answer stated it." },
    },
  },
};

/** Deep enough for every provider's way of nesting its tools. */
const MAX_DEPTH = 6;

/** Whether a request's preamble declares the tool, in any shape. Another tool of that name has other parameters. */
export function offersRecall(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return false;
  const members = Object.values(value);
  if (isRecord(value) && value.name === recallDefinition.name) return members.some(isOurSchema);
  return members.some((member) => offersRecall(member, depth + 1));
}

function isOurSchema(schema: unknown): boolean {
  const properties = isRecord(schema) ? schema.properties : undefined;
  return isRecord(properties) && "item" in properties && "query" in properties;
}
