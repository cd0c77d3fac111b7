import { asString, canonical, type Json } from "../../json.ts";
import { type Entry, extend, MESSAGE_TOKENS } from "../../prompt/prompt.ts";
import { Seal } from "../../prompt/seal.ts";
import { countJson } from "../../prompt/tokens.ts";
import { Refusal } from "../../server/refusal.ts";
import { readCall, readContent } from "../content.ts";
import { brokenHistory } from "../errors.ts";

export interface Item extends Entry {
  json: Json;
}

/** `prefix` is the fingerprint of the items before it, reasoning aside. */
export const reasoningSeal: Seal<{ tokens: number; prefix: string }> = new Seal("reasoning", 880, 6);

/** `standalone` marks an item of the compact endpoint, which comes after the user messages that it retains. */
export const compactionSeal: Seal<{ tokens: number; summary: string; standalone: boolean }> = new Seal(
  "compaction",
  880,
  6,
);

const isMessage = ({ type = "message" }: Json): boolean => type === "message";
export const isFromUser = (item: Json): boolean => isMessage(item) && item.role !== "assistant";

function open<Payload extends { tokens: number }>(seal: Seal<Payload>, item: Json): Payload | undefined {
  const sealed = seal.open(asString(item.encrypted_content));
  if (sealed !== "corrupt") return sealed === "foreign" ? undefined : sealed;
  throw brokenHistory(`The encrypted content for item ${item.id} could not be verified.`, "input", {
    code: "invalid_encrypted_content",
  });
}

function readMessage({ role, content }: Json, model: string): Entry {
  const known = role === "developer" ? "system" : role;
  if (known === "system" || known === "user" || known === "assistant") {
    return readContent(known, content, model, "input.content");
  }
  throw new Refusal("invalid-request", `Invalid value: '${role}'.`, {
    param: "input.role",
    code: "invalid_value",
  });
}

function read(item: Json, model: string): Entry {
  const encrypted = asString(item.encrypted_content);
  switch (item.type ?? "message") {
    case "message":
      return readMessage(item, model);
    case "function_call":
    case "custom_tool_call": {
      const { call, tokens, key } = readCall(item.call_id, item);
      return { role: "assistant", text: "", calls: [call], tokens, key };
    }
    case "function_call_output":
    case "custom_tool_call_output":
      return readContent("tool", item.output, model, "input.output");
    case "reasoning":
      return { role: "assistant", text: "", tokens: reasoningSeal.tokens(encrypted), key: encrypted };
    case "compaction": {
      const text = open(compactionSeal, item)?.summary ?? "";
      return {
        role: "user",
        text,
        tokens: compactionSeal.tokens(encrypted) + MESSAGE_TOKENS,
        key: encrypted,
      };
    }
    default: {
      const { id: _id, status: _status, ...fields } = item;
      const role = asString(item.type).endsWith("_output") ? "tool" : "assistant";
      return { role, text: "", tokens: countJson(fields), key: canonical(fields) };
    }
  }
}

/** A compaction item replaces what comes before it, except for the messages that the endpoint retained. */
export function sinceCompaction(items: Json[]): Json[] {
  const last = items.findLastIndex(({ type }) => type === "compaction");
  const compaction = items[last];
  if (!compaction) return items;
  const retains = open(compactionSeal, compaction)?.standalone;
  const stays = (item: Json): boolean => isFromUser(item) && (retains || item.role !== "user");
  return [...items.slice(0, last).filter(stays), ...items.slice(last)];
}

export interface Context {
  /** The items that the model sees. */
  items: Item[];
  /** Reasoning that was written after other items than those now before it. */
  dropped: Json[];
  /** What reasoning that follows these items is bound to. */
  prefix: string;
}

export function readContext(input: Json[], model: string): Context {
  const context: Context = { items: [], dropped: [], prefix: "" };
  for (const json of input) {
    const sealed = json.type === "reasoning" ? open(reasoningSeal, json) : undefined;
    if (sealed && sealed.prefix !== context.prefix) {
      context.dropped.push(json);
      continue;
    }
    const item = { ...read(json, model), json };
    context.items.push(item);
    if (json.type !== "reasoning") context.prefix = extend(context.prefix, item);
  }
  return context;
}
