import { type Json, objects } from "../../json.ts";

const membersOf = (tool: Json): Json[] => (tool.type === "namespace" ? objects(tool.tools, "tools") : [tool]);

/** What the model reads of a definition before any search. A namespace hides its deferred members wholly. */
export function beforeSearch(tool: Json): Json {
  const { type, name, server_label, description, server_description } = tool;
  if (tool.defer_loading) return { type, name, server_label, description, server_description };
  if (type !== "namespace") return tool;
  return { ...tool, tools: membersOf(tool).filter((member) => !member.defer_loading) };
}

/** The tools that the model can call: those that are not deferred, and those that an item has loaded. */
export function offeredTools({ tools }: Json, input: Json[]): Json[] {
  const declared = objects(tools, "tools").flatMap(membersOf);
  const loaded = input
    .filter(({ type }) => type === "tool_search_output" || type === "additional_tools")
    .flatMap((item) => objects(item.tools, "input.tools").flatMap(membersOf));
  return [...declared.filter((tool) => !tool.defer_loading), ...loaded];
}

/** A call of a tool in a namespace names that too. */
export function namespaceOf({ tools }: Json, name: string): unknown {
  return objects(tools, "tools").find(
    (tool) => tool.type === "namespace" && membersOf(tool).some((member) => member.name === name),
  )?.name;
}
