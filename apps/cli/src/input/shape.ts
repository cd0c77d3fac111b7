import { isRecord } from "@contextfold/core/adapter";
import { Failure } from "../failure.ts";
import { isItem, LISTS } from "./clues.ts";
import type { Parsed } from "./parse.ts";

/** How the items were given, which is how the view is given back. */
export type Shape =
  | { kind: "body"; body: Record<string, unknown> }
  | { kind: "array"; items: unknown[] }
  | { kind: "lines"; items: unknown[]; lines: number[] };

export function findShape({ values, lines }: Parsed): Shape {
  const [first] = values;
  if (values.length > 1 || isItem(first)) return { kind: "lines", items: values, lines };
  if (Array.isArray(first)) return { kind: "array", items: first };
  if (isRecord(first) && Object.keys(LISTS).some((name) => name in first))
    return { kind: "body", body: first };
  throw new Failure(
    'it is JSON, but no conversation: expected a list of items, or a request with "messages", "input" or "contents"',
  );
}
