import { hash } from "node:crypto";
import type { Call } from "../server/contract.ts";
import type { ToolCall, Turn } from "../types.ts";
import { countJson, countTokens } from "./tokens.ts";

/** The smallest piece of a prompt that an API has: a block, a message, an item or a part. */
export interface Entry {
  role: "system" | "user" | "assistant" | "tool";
  text: string;
  calls?: ToolCall[];
  tokens: number;
  /** Equal for entries that read the same, however they are spelled. */
  key: string;
  /** Whether it belongs to the same message as the entry before it. */
  continues?: boolean;
}

/** A request in the form that all five APIs share. */
export interface Prompt extends Pick<Turn, "tools" | "toolChoice" | "format"> {
  /** Tool definitions first, then the system prompt, then the conversation. */
  entries: Entry[];
  maxOutput?: number | undefined;
}

/** The markers around a message. */
export const MESSAGE_TOKENS = 4;

export function textEntry(role: Entry["role"], text: string): Entry {
  return { role, text, tokens: countTokens(text) + MESSAGE_TOKENS, key: text };
}

export function systemEntries(text: string): Entry[] {
  return text ? [textEntry("system", text)] : [];
}

export function toolEntries(definitions: object[]): Entry[] {
  return definitions.map((tool) => ({
    role: "system",
    text: "",
    tokens: countJson(tool),
    key: JSON.stringify(tool),
  }));
}

export function callTokens({ name, input }: Omit<ToolCall, "id">): number {
  return countTokens(name) + countTokens(JSON.stringify(input)) + MESSAGE_TOKENS;
}

export function sizeOf(entries: { tokens: number }[]): number {
  return entries.reduce((total, { tokens }) => total + tokens, 0);
}

export function fingerprint(text: string): string {
  return hash("sha256", text, "base64").slice(0, 16);
}

/** The fingerprint of a prefix that has grown by one entry. */
export function extend(prefix: string, { role, key }: Entry): string {
  return fingerprint(`${prefix} ${role} ${key}`);
}

/** Records the size of a prompt, and refuses one that exceeds the window. */
export function admit({ exchange, window, wire }: Call, entries: Entry[]): number {
  const tokens = sizeOf(entries);
  exchange.inputTokens = tokens;
  if (tokens > window) throw wire.overflow(tokens, window);
  return tokens;
}

export function toTurn({ wire, model }: Call, { entries, tools, toolChoice, format }: Prompt): Turn {
  const system: string[] = [];
  const messages: Turn["messages"] = [];
  for (const { role, text, calls = [], continues } of entries) {
    const last = messages.at(-1);
    if (role === "system") {
      if (text) system.push(text);
    } else if (last?.role === role && (role === "assistant" || (role === "user" && continues))) {
      last.text += last.text && text ? `\n\n${text}` : text;
      last.calls.push(...calls);
    } else messages.push({ role, text, calls: [...calls] });
  }
  return { api: wire.api, model, system: system.join("\n\n"), messages, tools, toolChoice, format };
}
