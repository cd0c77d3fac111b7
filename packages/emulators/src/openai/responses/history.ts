import { asString, type Json } from "../../json.ts";
import { newId } from "../../server/state.ts";
import { brokenHistory, checkIdLength } from "../errors.ts";
import { isFromUser } from "./items.ts";

const CALLS = new Map([
  ["function_call", "function call"],
  ["custom_tool_call", "custom tool call"],
]);

/** The id of an item that came with reasoning ends in the reasoning's own, so no record of it is needed. */
export function siblingId(prefix: string, reasoningId: string | undefined): string {
  return newId(prefix) + (reasoningId ? `e${reasoningId.slice("rs_".length)}` : "");
}

function requiredReasoning(id: unknown): string | undefined {
  const [, tail] = /^(?:msg|fc)_[\da-f]{24}e([\da-f]{24})$/.exec(asString(id)) ?? [];
  return tail && `rs_${tail}`;
}

export function checkPairs(items: Json[]): void {
  const called = new Set<unknown>();
  const open = new Map<unknown, string>();
  for (const [index, item] of items.entries()) {
    const type = asString(item.type);
    const name = CALLS.get(type.replace(/_output$/, ""));
    // The call of a built-in tool may be answered by a function output too.
    if (type.endsWith("_call")) called.add(item.call_id);
    if (!name || item.call_id == null) continue;
    checkIdLength(asString(item.call_id), 64, `input[${index}].call_id`);
    if (CALLS.has(type)) {
      if (!item.async) open.set(item.call_id, name);
    } else if (called.has(item.call_id)) open.delete(item.call_id);
    else throw brokenHistory(`No tool call found for ${name} output with call_id ${item.call_id}.`, "input");
  }
  const [unanswered] = open;
  if (unanswered) throw brokenHistory(`No tool output found for ${unanswered[1]} ${unanswered[0]}.`, "input");
}

/** Reasoning and the items that came with it stay together, for as long as they carry their ids. */
export function checkReasoning(stored: Json[], input: Json[], stores: boolean): void {
  const ids = new Set(stored.map(({ id }) => id));
  for (const [index, { type = "message", id }] of input.entries()) {
    if (id == null) continue;
    if (ids.has(id)) {
      throw brokenHistory(
        `Duplicate item found with id ${id}. Remove duplicate items from your input and try again.`,
        "input",
      );
    }
    ids.add(id);
    const next = input[index + 1];
    // The refusal is recorded for a stored message without its id. The AI SDK sends all else without ids.
    const isFollowed =
      next && !isFromUser(next) && (next.id != null || next.type === "function_call" || !stores);
    if (type === "reasoning" && !isFollowed) {
      throw brokenHistory(
        `Item '${id}' of type 'reasoning' was provided without its required following item.`,
        "input",
      );
    }
    const required = requiredReasoning(id);
    if (required && !ids.has(required)) {
      throw brokenHistory(
        `Item '${id}' of type '${type}' was provided without its required 'reasoning' item: '${required}'.`,
        "input",
      );
    }
  }
}
