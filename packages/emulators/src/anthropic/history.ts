import { asString, isObject, type Json, objects } from "../json.ts";
import type { Call } from "../server/contract.ts";
import type { Block } from "./blocks.ts";
import { badRequest, brokenHistory } from "./errors.ts";
import { versionOf } from "./models.ts";
import { checkPairs, checkServerPairs, isServerResult, type Run } from "./pairs.ts";

/** Applies the rules that a list of messages must follow, whatever is asked of it. */
export function checkHistory(request: Json, blocks: Block[]): void {
  const runs: Run[] = [];
  for (const block of blocks) {
    checkBlock(block);
    const run = runs.at(-1);
    if (run?.speaker === block.speaker) run.blocks.push(block);
    else
      runs.push({ speaker: block.speaker, message: run ? run.message + 1 : block.message, blocks: [block] });
  }
  if (blocks[0]?.speaker === "assistant" && blocks[0].json.type !== "compaction") {
    throw brokenHistory('messages: first message must use the "user" role');
  }
  checkSystemPlacement(runs);
  checkPairs(
    runs,
    objects(request.tools, "tools").some(({ type }) => asString(type).startsWith("wait_")),
  );
  checkServerPairs(runs);
}

export function checkNotEmpty(messages: Json[]): void {
  if (!messages.length) throw badRequest("messages: at least one message is required");
  for (const [index, { role, content }] of messages.entries()) {
    const empty = !content || (Array.isArray(content) && !content.length);
    if (empty && role !== "system" && !(role === "assistant" && index === messages.length - 1)) {
      throw brokenHistory(
        `messages.${index}: all messages must have non-empty content except for the optional final assistant message`,
      );
    }
  }
}

export function checkNoPrefill({ model }: Call, blocks: Block[]): void {
  const last = blocks.at(-1);
  if (last?.speaker !== "assistant" || versionOf(model) < 4.6) return;
  const paused =
    last.json.type === "compaction" || last.json.type === "server_tool_use" || isServerResult(last);
  if (paused) return;
  throw brokenHistory(
    "This model does not support assistant message prefill. The conversation must end with a user message.",
  );
}

function checkBlock({ json, text, path, speaker }: Block): void {
  if (!text.isWellFormed())
    throw badRequest(`The request body is not valid JSON: no low surrogate in ${path}`);
  if (json.type === "text" && !text) throw brokenHistory("messages: text content blocks must be non-empty");
  if (json.type === "text" && !text.trim() && speaker !== "assistant") {
    throw brokenHistory("messages: text content blocks must contain non-whitespace text");
  }
  if (json.type !== "tool_use") return;
  if (speaker !== "assistant")
    throw brokenHistory(`${path}: \`tool_use\` blocks can only be in \`assistant\` messages`);
  if (!/^[\w-]+$/.test(asString(json.id))) {
    throw brokenHistory(`${path}.tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'`);
  }
  if (!isObject(json.input))
    throw brokenHistory(`${path}.tool_use.input: Input should be a valid dictionary`);
}

function checkSystemPlacement(runs: Run[]): void {
  for (const [index, { speaker, message }] of runs.entries()) {
    if (speaker !== "system") continue;
    const before = runs[index - 1];
    if (before?.speaker !== "user" && !isServerResult(before?.blocks.at(-1))) {
      throw brokenHistory(
        `messages.${message}: role 'system' must follow a 'user' message or an 'assistant' message ending in a server tool result`,
      );
    }
    if (runs[index + 1]?.speaker === "user") {
      throw brokenHistory(
        `messages.${message}: role 'system' must precede an 'assistant' message or end the array`,
      );
    }
  }
}
