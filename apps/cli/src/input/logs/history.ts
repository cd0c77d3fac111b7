/// <reference lib="es2026.json" />
import type { BilledUsage } from "@contextfold/core";
import { asCount, asString, billedUsage, recordsIn, valueAt } from "@contextfold/core/adapter";
import type { FormatName } from "../../formats.ts";

/** One call of the model, as far as a log tells. */
export interface LoggedRequest {
  /** How many of the conversation's items it was sent. */
  items: number;
  /** In milliseconds since 1970. */
  at: number | undefined;
  usage: BilledUsage | undefined;
  model: string | undefined;
  /** It was cached for an hour, which costs more. */
  cachesForAnHour?: boolean;
}

export type Members = Record<string, unknown>;
export type Call = Omit<LoggedRequest, "items">;

/** An item of the conversation. The first item of a reply has the call that gave it. */
export interface Step {
  item: Members;
  call?: Call | undefined;
}

export interface LogReader {
  agent: string;
  format: FormatName;
  recognizes(entries: readonly Members[]): boolean;
  read(entries: readonly Members[]): History;
}

export interface History {
  steps: Step[];
  /** The system prompt and the tools, as members of a request. */
  settings: Members;
  /** The model that the log names apart from its replies, for when there is none yet. */
  namedModel?: string | undefined;
}

/**
 * The path from the root to `entries[leaf]`. Where a parent is missing or would close a cycle, the path goes on
 * with the entry that was written before it, so that one lost line does not cost all the history above it.
 */
export function branchTo(
  entries: readonly Members[],
  leaf: number,
  idKey: string,
  parentOf: (entry: Members) => unknown,
): Members[] {
  const indexes = new Map(entries.map((entry, index) => [entry[idKey], index]));
  const path = new Set<Members>();
  let earliest = leaf;
  let index = leaf;
  for (let entry = entries[index]; entry; entry = entries[index]) {
    path.add(entry);
    earliest = Math.min(earliest, index);
    const parent = parentOf(entry);
    if (parent === null) break;
    index = parent === undefined ? -1 : (indexes.get(parent) ?? -1);
    const next = entries[index];
    if (!next || path.has(next)) index = earliest - 1;
  }
  return [...path].reverse();
}

/** The blocks of a content, which may be plain text. Anthropic refuses an empty text block. */
export function blocksIn(content: unknown): Members[] {
  const blocks = typeof content === "string" ? [{ type: "text", text: content }] : recordsIn(content);
  return blocks.filter(({ type, text }) => (type === "text" ? asString(text) : asString(type)));
}

export function textIn(content: unknown): string {
  return blocksIn(content)
    .map(({ text }) => asString(text) ?? "")
    .join("");
}

/** Logs have a line for each tool result, but Anthropic takes the results of one reply in one message. */
export function addUserBlocks(steps: Step[], blocks: readonly Members[]): void {
  const last = steps.at(-1)?.item;
  if (last?.role === "user" && Array.isArray(last.content))
    for (const block of blocks) last.content.push(block);
  else if (blocks.length > 0) steps.push({ item: { role: "user", content: [...blocks] } });
}

/** The sum of the named members. The parser leaves a number that is written as 1.0 as raw JSON. */
export function sumOf(counts: unknown, ...names: string[]): number {
  return names.reduce((sum, name) => {
    const value = valueAt(counts, name);
    return sum + (asCount(JSON.isRawJSON(value) ? Number(value.rawJSON) : value) ?? 0);
  }, 0);
}

/** Agents write zeros when the provider reported nothing. */
export function usageOf(counts: Partial<BilledUsage>): BilledUsage | undefined {
  return Object.values(counts).some((count) => count > 0) ? billedUsage(counts) : undefined;
}

export function timeOf({ timestamp }: Members): number | undefined {
  return typeof timestamp === "string"
    ? asCount(Date.parse(timestamp))
    : sumOf({ timestamp }, "timestamp") || undefined;
}
