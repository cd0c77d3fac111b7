import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Checkpoint, Store } from "@contextfold/core";

export interface StoreCase {
  claim: string;
  needsLease?: boolean;
  /** Is given the same empty store, opened twice. */
  run(one: Store, other: Store): Promise<void>;
}

export const ODD_TEXTS: readonly string[] = [
  "",
  "a\0b",
  "lone \ud83d high, lone \udc00 low",
  "\ufeffmarked \ufffd \uffff",
  " padded\r\n\t\u2028\n\n",
  "🚀 数据库 e\u0301 é \u202e",
  `"quoted" \\u0000 '); %s $& {a} ../..`,
  "null",
  "007",
];

/** About 2 MB of UTF-8, as a provider's own compaction can be. */
export function largeText(): string {
  return Array.from({ length: 25_000 }, (_, line) => `${line} ${keyOf(line)} é数🚀`).join("\n");
}

export function keyOf(name: string | number): string {
  return hash("sha256", String(name));
}

export function checkpointOf(key: string, revision: number, record = "A record."): Checkpoint {
  const history = { key, length: 9 };
  const edits = { 5: { 0: "A stub.", 1: null } };
  const layout = { cut: 4, kept: [0], edits, stripBefore: 0, blocksAt: 1, summarizedCuts: [], record };
  return { version: 1, key, revision, history, layout, id: keyOf(JSON.stringify([history, layout])) };
}

/** For values so large that a diff would take long and say little. */
export function assertSame(actual: unknown, expected: unknown, message: string): void {
  assert.ok(isDeepStrictEqual(actual, expected), message);
}
