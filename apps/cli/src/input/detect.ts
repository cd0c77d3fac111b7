import { asString, isRecord, recordsIn, valueAt } from "@contextfold/core/adapter";
import { Failure } from "../failure.ts";
import { FORMAT_NAMES, type FormatName } from "../formats.ts";
import { MAX_TOKENS_KEY, type Parsed } from "./parse.ts";
import { placeOfItem } from "./place.ts";

/** How the input holds its items. The view is printed in the same shape. */
export type Shape =
  | { kind: "body"; body: Record<string, unknown> }
  | { kind: "array"; items: unknown[] }
  | { kind: "lines"; items: unknown[]; lines: number[] };

type Formats = readonly FormatName[];
type Members = Record<string, unknown>;

/** A feature of the input that only some formats have. */
interface Clue {
  feature: string;
  formats: Formats;
}

const ANTHROPIC: Formats = ["anthropic"];
const CHAT: Formats = ["openai-chat"];
const RESPONSES: Formats = ["openai-responses"];
const GEMINI: Formats = ["gemini"];
const INTERACTIONS: Formats = ["gemini-interactions"];
/** The formats whose items have a type and need no role. */
const TYPED: Formats = [...RESPONSES, ...INTERACTIONS];
const OPENAI: Formats = [...CHAT, ...RESPONSES];
const MESSAGES: Formats = [...ANTHROPIC, ...CHAT];

/** The members of a request that may hold its items. */
const LISTS: Readonly<Record<string, Formats>> = {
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

/** A block of any other type is no clue, since every format passes it on. */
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

export function detectShape({ values, lines }: Parsed): Shape {
  const [first] = values;
  if (values.length > 1 || isItem(first)) return { kind: "lines", items: values, lines };
  if (Array.isArray(first)) return { kind: "array", items: first };
  if (isRecord(first) && Object.keys(LISTS).some((name) => name in first))
    return { kind: "body", body: first };
  throw new Failure(
    'it is JSON, but no conversation: expected a list of items, or a request with "messages", "input" or "contents"',
  );
}

/** Looks at every item, so that one in another format is refused wherever it is. */
export function detectFormat(shape: Shape, chosen: FormatName | undefined): FormatName {
  const body = shape.kind === "body" ? shape.body : {};
  const items = shape.kind === "body" ? itemsIn(body) : shape.items;
  const lines = shape.kind === "lines" ? shape.lines : undefined;
  let candidates: readonly FormatName[] = chosen ? [chosen] : FORMAT_NAMES;
  let reason = `--format is ${chosen}`;

  const narrow = (clues: Iterable<Clue>, place: string): void => {
    for (const { feature, formats } of clues) {
      const left = candidates.filter((name) => formats.includes(name));
      if (left.length === candidates.length) continue;
      const finding = `${place} has ${feature}, as in ${formats.join(" or ")}`;
      if (left.length === 0) throw new Failure(`${chosen ? "" : "mixed formats: "}${reason}, but ${finding}`);
      candidates = left;
      reason = finding;
    }
  };

  const bodyFault = findBodyFault(body);
  if (bodyFault) throw new Failure(bodyFault);
  narrow(cluesInBody(body), "the request");
  for (const [index, item] of items.entries()) {
    const place = placeOfItem(index, lines);
    const fault = findItemFault(item);
    if (fault) throw new Failure(`${place} ${fault}`);
    if (isRecord(item)) narrow(cluesInItem(item), place);
  }
  if (shape.kind !== "body" && !chosen && !items.some(isItem)) {
    const cause = items.length === 0 ? "the list is empty" : "no item is a message, a tool call or a result";
    throw new Failure(`it is JSON, but no conversation: ${cause}`);
  }
  return (
    [...likelyFormats(body, items), ...candidates].find((name) => candidates.includes(name)) ?? "openai-chat"
  );
}

function itemsIn(body: Record<string, unknown>): unknown[] {
  const list = body.messages ?? body.input;
  if (Array.isArray(list)) return list;
  // Gemini also takes a lone content, and the loose parts of one user turn.
  const contents = [body.contents ?? valueAt(body.generateContentRequest, "contents")].flat();
  return contents.some(isItem) ? contents : [];
}

const CHAT_SETTINGS = ["max_completion_tokens", "response_format", "functions", "stream_options", "n"];
const INTERACTIONS_SETTINGS = ["generation_config", "system_instruction"];
const ANTHROPIC_SETTINGS = ["output_config", "thread", "stop_sequences", "anthropic_version"];

/** Plain text messages are valid in several formats. These signs choose among them, the surest first. */
function* likelyFormats(body: Record<string, unknown>, items: readonly unknown[]): Generator<FormatName> {
  const messages = recordsIn(items);
  const model = asString(body.model);
  const isTyped = messages.some(({ type }) => type === "message");
  if (isTyped) yield "openai-responses";
  if ("input" in body && INTERACTIONS_SETTINGS.some((name) => name in body)) yield "gemini-interactions";
  if (ANTHROPIC_SETTINGS.some((name) => name in body)) yield "anthropic";
  if (CHAT_SETTINGS.some((name) => name in body) || messages[0]?.role === "system") yield "openai-chat";
  if (messages.some(({ content }) => content === null || content === undefined)) yield "openai-chat";
  if (model) yield /claude/i.test(model) ? "anthropic" : "openai-chat";
  // Anthropic's replies have this type as well, and get appended as they are.
  if (isTyped) yield "anthropic";
  // Anthropic is the strictest about where a later system message stands, so its view suits the others too.
  if (messages.some(({ role }) => role === "system")) yield "anthropic";
  yield "openai-chat";
}

/** Whether a value is certainly an item. Much other JSON has a `type` too, so only known types count. */
function isItem(value: unknown): boolean {
  return (
    isRecord(value) &&
    ("role" in value || "parts" in value || formatsOfType(ITEM_TYPES, value.type) !== undefined)
  );
}

function* cluesInBody(body: Members): Generator<Clue> {
  yield* cluesInMembers(body, BODY_MEMBERS);
  for (const tool of recordsIn(body.tools)) yield* cluesInMembers(tool, TOOL_MEMBERS, "a tool with ");
}

function* cluesInItem(item: Members): Generator<Clue> {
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

/** Adapters ignore an output allowance that is no number, which would leave no room for the reply. */
function findBodyFault(body: Record<string, unknown>): string | undefined {
  const [name] =
    recordsIn([body, body.config, body.generationConfig, body.generation_config])
      .flatMap((settings) => Object.entries(settings))
      .find(([name, value]) => MAX_TOKENS_KEY.test(name) && value !== null && typeof value !== "number") ??
    [];
  return name && `"${name}" must be a number of tokens`;
}

/**
 * Says why a value is not an item in any format. Adapters pass on what they do not know, so they would take
 * such values for empty or opaque items, and cut another tool's history at the wrong places.
 */
function findItemFault(value: unknown): string | undefined {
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
