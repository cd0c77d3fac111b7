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
const OPENAI: Formats = [...CHAT, ...RESPONSES];
const MESSAGES: Formats = [...ANTHROPIC, ...CHAT];

/** The members of a request that may hold its items. */
export const LISTS: Readonly<Record<string, Formats>> = {
  messages: MESSAGES,
  input: RESPONSES,
  contents: GEMINI,
  generateContentRequest: GEMINI,
};

const BODY_MEMBERS = Object.entries({ ...LISTS, system: ANTHROPIC });
const TOOL_MEMBERS = Object.entries({ input_schema: ANTHROPIC, function: CHAT });
const ITEM_MEMBERS = Object.entries({
  parts: GEMINI,
  content: [...MESSAGES, ...RESPONSES],
  tool_calls: CHAT,
  tool_call_id: CHAT,
  function_call: CHAT,
});

const ROLES = new Map<unknown, Formats>([
  ["model", GEMINI],
  ["developer", OPENAI],
  ["tool", [...CHAT, ...GEMINI]],
  ["function", [...CHAT, ...GEMINI]],
]);

/** A block of any other type says nothing, and is passed on in every format. */
const BLOCK_TYPES: readonly [RegExp, Formats][] = [
  [/^text$/, MESSAGES],
  [/(?:^|_)tool_(?:use|result)$/, ANTHROPIC],
  [
    /^(?:image|document|search_result|container_upload|tool_addition|compaction|redacted_thinking)$/,
    ANTHROPIC,
  ],
  [/^(?:image_url|file)$/, CHAT],
  [/^(?:input_text|input_image|input_file|output_text)$/, RESPONSES],
  [/^(?:input_audio|refusal)$/, OPENAI],
];

const RESPONSES_TYPE = /_call$|_output$|^mcp_|^(?:reasoning|compaction|item_reference|additional_tools)$/;

/** Whether a value is beyond doubt an item. Plenty of other JSON has a `type`, so not any type will do. */
export function isItem(value: unknown): boolean {
  return (
    isRecord(value) &&
    ("role" in value || "parts" in value || RESPONSES_TYPE.test(asString(value.type) ?? ""))
  );
}

export function* cluesInBody(body: Members): Generator<Clue> {
  yield* cluesInMembers(body, BODY_MEMBERS);
  for (const tool of recordsIn(body.tools)) yield* cluesInMembers(tool, TOOL_MEMBERS, "a tool with ");
}

export function* cluesInItem(item: Members): Generator<Clue> {
  const byRole = ROLES.get(item.role);
  if (byRole) yield { feature: `the role "${item.role}"`, formats: byRole };
  if (RESPONSES_TYPE.test(asString(item.type) ?? ""))
    yield { feature: `the type "${item.type}"`, formats: RESPONSES };
  if (!("role" in item || "parts" in item)) yield { feature: "no role", formats: RESPONSES };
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
  return BLOCK_TYPES.find(([pattern]) => pattern.test(asString(type) ?? ""))?.[1];
}

function cluesInMembers(members: Members, table: readonly [string, Formats][], holder = ""): Clue[] {
  return table
    .filter(([name]) => members[name] !== undefined && members[name] !== null)
    .map(([name, formats]) => ({ feature: `${holder}"${name}"`, formats }));
}
