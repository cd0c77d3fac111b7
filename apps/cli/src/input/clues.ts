import { asString, isRecord } from "@contextfold/core/adapter";
import type { FormatName } from "../formats.ts";

type Formats = readonly FormatName[];
type Members = Record<string, unknown>;

/** Something that only some formats have. */
export interface Clue {
  feature: string;
  formats: Formats;
}

const ANTHROPIC: Formats = ["anthropic"];
const CHAT: Formats = ["openai-chat"];
const RESPONSES: Formats = ["openai-responses"];
const GEMINI: Formats = ["gemini"];
const INTERACTIONS: Formats = ["gemini-interactions"];
/** Those whose items have a type, and need no role. */
const TYPED: Formats = [...RESPONSES, ...INTERACTIONS];
const OPENAI: Formats = [...CHAT, ...RESPONSES];
const MESSAGES: Formats = [...ANTHROPIC, ...CHAT];

/** The members of a request that may hold its items. */
export const LISTS: Readonly<Record<string, Formats>> = {
  messages: MESSAGES,
  input: TYPED,
  contents: GEMINI,
  generateContentRequest: GEMINI,
};

const BODY_MEMBERS = Object.entries({ ...LISTS, system: ANTHROPIC, previous_interaction_id: INTERACTIONS });
const TOOL_MEMBERS = Object.entries({ input_schema: ANTHROPIC, function: CHAT });
const ITEM_MEMBERS = Object.entries({
  parts: GEMINI,
  content: [...MESSAGES, ...TYPED],
  tool_calls: CHAT,
  tool_call_id: CHAT,
  function_call: CHAT,
});

const ROLES = new Map<unknown, Formats>([
  ["model", [...GEMINI, ...INTERACTIONS]],
  ["developer", OPENAI],
  ["tool", [...CHAT, ...GEMINI]],
  ["function", [...CHAT, ...GEMINI]],
]);

/** A block of any other type says nothing, and is passed on in every format. */
const BLOCK_TYPES: readonly [RegExp, Formats][] = [
  [/^text$/, [...MESSAGES, ...INTERACTIONS]],
  [/^(?:image|document)$/, [...ANTHROPIC, ...INTERACTIONS]],
  [/(?:^|_)tool_(?:use|result)$/, ANTHROPIC],
  [/^(?:search_result|container_upload|tool_addition|compaction|redacted_thinking)$/, ANTHROPIC],
  [/^(?:image_url|file)$/, CHAT],
  [/^(?:input_text|input_image|input_file|output_text)$/, RESPONSES],
  [/^(?:input_audio|refusal)$/, OPENAI],
];

const ITEM_TYPES: readonly [RegExp, Formats][] = [
  [/^(?:user_input|model_output|thought|function_result)$/, INTERACTIONS],
  [/_call$|^mcp_/, TYPED],
  [/_output$|^(?:reasoning|compaction|item_reference|additional_tools)$/, RESPONSES],
];

/** Whether a value is beyond doubt an item. Plenty of other JSON has a `type`, so not any type will do. */
export function isItem(value: unknown): boolean {
  return (
    isRecord(value) &&
    ("role" in value || "parts" in value || formatsOfType(ITEM_TYPES, value.type) !== undefined)
  );
}

export function* cluesInBody(body: Members): Generator<Clue> {
  yield* cluesInMembers(body, BODY_MEMBERS);
  for (const tool of recordsIn(body.tools)) yield* cluesInMembers(tool, TOOL_MEMBERS, "a tool with ");
}

export function* cluesInItem(item: Members): Generator<Clue> {
  const byRole = ROLES.get(item.role);
  if (byRole) yield { feature: `the role "${item.role}"`, formats: byRole };
  const byType = formatsOfType(ITEM_TYPES, item.type);
  if (byType) yield { feature: `the type "${item.type}"`, formats: byType };
  if (!("role" in item || "parts" in item)) yield { feature: "no role", formats: TYPED };
  yield* cluesInMembers(item, ITEM_MEMBERS);
  for (const block of recordsIn(item.content)) {
    const formats = formatsOfBlock(block);
    if (formats) yield { feature: `a block of type "${block.type}"`, formats };
  }
}

export function recordsIn(list: unknown): Members[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}

function formatsOfBlock({ type, thinking }: Members): Formats | undefined {
  // Some Chat servers have a thinking block too, which holds a list.
  if (type === "thinking" && typeof thinking === "string") return ANTHROPIC;
  return formatsOfType(BLOCK_TYPES, type);
}

function formatsOfType(table: readonly [RegExp, Formats][], type: unknown): Formats | undefined {
  return table.find(([pattern]) => pattern.test(asString(type) ?? ""))?.[1];
}

function cluesInMembers(members: Members, table: readonly [string, Formats][], holder = ""): Clue[] {
  return table
    .filter(([name]) => members[name] !== undefined && members[name] !== null)
    .map(([name, formats]) => ({ feature: `${holder}"${name}"`, formats }));
}
