import { asObject, asString, type Json, objects } from "../../json.ts";
import type { Call } from "../../server/contract.ts";
import { Refusal } from "../../server/refusal.ts";
import { brokenHistory } from "../errors.ts";
import type { State } from "../state.ts";
import { checkPairs, checkReasoning } from "./history.ts";
import { sinceCompaction } from "./items.ts";

function chainedItems(call: Call, { responses, options }: State): Json[] {
  const { previous_response_id: id, conversation } = call.body;
  if (conversation != null) {
    const message = `Conversation with id '${asObject(conversation).id ?? conversation}' not found.`;
    throw new Refusal("not-found", message, { status: 404, param: "conversation" });
  }
  if (id == null || options.ignorePreviousResponseId) return [];
  const param = "previous_response_id";
  if (call.suffers("zero-data-retention")) {
    const message = "Previous response cannot be used for this organization due to Zero Data Retention.";
    throw new Refusal("chain-lost", message, { param, code: "unsupported_parameter" });
  }
  const items = responses.get(asString(id));
  if (items) return items;
  const code = "previous_response_not_found";
  throw new Refusal("chain-lost", `Previous response with id '${id}' not found.`, { param, code });
}

function dereference(item: Json, { items }: State): Json {
  const isReference = item.type === "item_reference" || (item.type == null && item.role == null);
  const isEmptyReasoning = item.type === "reasoning" && !item.encrypted_content;
  if (item.id == null || !(isReference || isEmptyReasoning)) return item;
  const stored = items.get(asString(item.id));
  if (stored) return stored;
  throw brokenHistory(
    `Item with id '${item.id}' not found. Items are not persisted when \`store\` is set to false. Try again with \`store\` set to true, or remove this item from your input.`,
    "input",
    { status: 404 },
  );
}

/** The checked items of a request, with its chain expanded and its compaction applied. */
export function readInput(call: Call, state: State): Json[] {
  const { input, previous_response_id } = call.body;
  const given = typeof input === "string" ? [{ role: "user", content: input }] : objects(input, "input");
  if (!given.length && previous_response_id == null && call.body.conversation == null) {
    const fields = { param: "input", code: "missing_required_parameter" };
    throw new Refusal("invalid-request", "Missing required parameter: 'input'.", fields);
  }
  const stored = chainedItems(call, state);
  const added = given.map((item) => dereference(item, state));
  checkReasoning(stored, added, call.body.store !== false);
  const items = sinceCompaction([...stored, ...added]);
  checkPairs(items);
  return items;
}
