import { hash } from "node:crypto";
import { isRecord } from "@contextfold/core/adapter";
import { MEBIBYTE, parseJson } from "../disk/read.ts";
import { parseExactly, type StoredItem } from "./items.ts";

export const VERSION = 1;
export const MAX_LINE_BYTES: number = 128 * MEBIBYTE;

/** The first line of each segment. */
export interface Header {
  type: "header";
  version: number;
  format: string;
  namespace: string | null;
  title: string;
  time: string;
}

/** A compaction. It was made when the history had `length` items, and its tail starts at item `cut`. */
export interface Boundary {
  id: string;
  revision: number;
  length: number;
  cut: number;
}

/** What can happen to a conversation. */
export type Change =
  | { type: "item"; index: number }
  /** The system item at `index` now says something else. */
  | { type: "revision"; index: number }
  /** The caller took back the items from `index` on. */
  | { type: "drop"; index: number }
  | ({ type: "compaction" } & Boundary);

/** A change as it is logged. It only counts if the history before it has a key that starts with `after`. */
export type ChangeRecord = { after: string; time: string } & (
  | ({ type: "item"; index: number; key: string; role: string; hash: string } & StoredItem)
  | ({ type: "revision"; index: number; hash: string } & StoredItem)
  | { type: "drop"; index: number }
  | ({ type: "compaction"; summary?: string | undefined } & Boundary)
);

export type LogRecord = Header | ChangeRecord;

/** A log that this release must leave alone. The message completes the sentence "The log …". */
export class UnreadableLog extends Error {}

const CHECK_LENGTH = ',"check":"01234567"}'.length;

/** The items from `start` to `end`, with each boundary as near as can be to where it was made. */
export function itemsAndBoundaries(start: number, end: number, boundaries: readonly Boundary[]): Change[] {
  const byPlace = Map.groupBy(boundaries, ({ length }) => Math.min(Math.max(length, start), end));
  const changes: Change[] = [];
  for (let index = start; index <= end; index++) {
    for (const boundary of byPlace.get(index) ?? []) changes.push({ type: "compaction", ...boundary });
    if (index < end) changes.push({ type: "item", index });
  }
  return changes;
}

export function afterKey(key: string | undefined): string {
  return key?.slice(0, 16) ?? "";
}

export function toLine(record: LogRecord): string {
  return `${withCheck(JSON.stringify(record).slice(0, -1))}\n`;
}

/** `undefined` for a line that is torn or damaged. */
export function fromLine(line: string): LogRecord | undefined {
  const record = parseJson(line);
  if (!isRecord(record)) return undefined;
  if (record.type === "header" && Number(record.version) > VERSION)
    throw new UnreadableLog("is in the format of a newer release");
  if (line !== withCheck(line.slice(0, -CHECK_LENGTH))) return undefined;
  return (record.exact ? { ...record, item: parseExactly(line).item } : record) as unknown as LogRecord;
}

function withCheck(start: string): string {
  return `${start},"check":"${hash("sha256", start).slice(0, 8)}"}`;
}
