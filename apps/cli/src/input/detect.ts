import { asString, isRecord, valueAt } from "@contextfold/core/adapter";
import { Failure } from "../failure.ts";
import { FORMAT_NAMES, type FormatName } from "../formats.ts";
import { type Clue, cluesInBody, cluesInItem, isItem, recordsIn } from "./clues.ts";
import { findBodyFault, findItemFault } from "./faults.ts";
import { placeOfItem } from "./place.ts";
import type { Shape } from "./shape.ts";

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
