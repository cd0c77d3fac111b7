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

/** Clients put a server's name ahead of its tools, as in `mcp__server__recall`, `server_recall` and `server.recall`. */
const PREFIXED = /^[\w.:/-]{0,120}[_.:/-]recall$/;

function isRecallName(name: unknown): name is string {
  return name === recallDefinition.name || (typeof name === "string" && PREFIXED.test(name));
}

/** The name under which a request declares the tool, in any shape. The bare name goes before one with a prefix. */
export function findRecallName(declarations: unknown): string | undefined {
  const names = namesIn(declarations, 0);
  return names.includes(recallDefinition.name) ? recallDefinition.name : names[0];
}

function namesIn(value: unknown, depth: number): string[] {
  if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return [];
  const members = Object.values(value);
  if (isRecord(value) && isRecallName(value.name) && members.some(isOurSchema)) return [value.name];
  return members.flatMap((member) => namesIn(member, depth + 1));
}

/** Another tool of that name has other parameters. */
function isOurSchema(schema: unknown): boolean {
  const properties = isRecord(schema) ? schema.properties : undefined;
  return isRecord(properties) && "item" in properties && "query" in properties;
}

/** Whether a call is one of the tool. A request that is only searched may declare no tools, and then any prefix counts. */
export function callsRecall(name: string | undefined, declared: string | undefined): boolean {
  return declared === undefined ? isRecallName(name) : name === declared || name === recallDefinition.name;
}
