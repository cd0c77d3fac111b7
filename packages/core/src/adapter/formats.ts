// What every format needs to describe and edit its items.

import { contentOf, estimateValue, mediaOf } from "../tokens/parts.ts";
import type { BilledUsage, Media, OpaquePart, Part, PartEdits, ResultPart, Usage } from "../types/index.ts";
import { asCount, asString, isRecord, valueAt } from "../util/values.ts";

export function expectRecord(value: unknown, name: string): Record<string, unknown> {
  if (!isRecord(value)) throw new Error(`${name} must be an object`);
  return value;
}

export function expectRecords(value: unknown, name: string): Record<string, unknown>[] {
  if (!Array.isArray(value)) throw new Error(`${name} must be a list`);
  const index = value.findIndex((element) => !isRecord(element));
  if (index >= 0) throw new Error(`${name}[${index}] must be an object`);
  return value;
}

/** Applies edits to a list whose elements are parts, counted from `offset`. Unedited elements are not copied. */
export function editList<Element>(
  list: readonly Element[],
  edits: PartEdits,
  replace: (element: Element, text: string) => Element,
  offset = 0,
): Element[] {
  return list.flatMap((element, index) => {
    const edit = edits[offset + index];
    return edit === null ? [] : [edit === undefined ? element : replace(element, edit)];
  });
}

/** A call's arguments as text. */
export function inputText(input: unknown): string {
  return typeof input === "string" ? input : (JSON.stringify(input) ?? "");
}

/** The `text` members of a list of parts, one to a line. */
export function textsOf(parts: unknown): string {
  return Array.isArray(parts) ? parts.map((part) => asString(valueAt(part, "text")) ?? "").join("\n") : "";
}

export function opaquePart(value: unknown): OpaquePart {
  return { type: "opaque", tokens: estimateValue(value) };
}

/** The content of a result that is a list of parts. Unknown parts count as media, so that a stub can replace them. */
export function resultContent(parts: readonly Part[]): Pick<ResultPart, "text" | "media"> {
  const [first] = parts;
  if (parts.length === 1 && first?.type === "text") return { text: first.text, media: mediaOf(first) };
  return {
    text: parts.map(contentOf).filter(Boolean).join("\n"),
    media: parts.flatMap((part): readonly Media[] =>
      part.type === "opaque" ? [{ kind: "attachment", tokens: part.tokens, bytes: 0 }] : mediaOf(part),
    ),
  };
}

/** Replaces each run of neighbours that pass the test with what `join` makes of it. */
export function joinRuns<Item>(
  items: readonly Item[],
  belongs: (item: Item) => boolean,
  join: (run: Item[]) => readonly Item[],
): Item[] {
  const joined: Item[] = [];
  let run: Item[] = [];
  const close = (): void => {
    if (run.length === 0) return;
    for (const item of join(run)) joined.push(item);
    run = [];
  };
  for (const item of items) {
    if (belongs(item)) run.push(item);
    else {
      close();
      joined.push(item);
    }
  }
  close();
  return joined;
}

export interface Counts {
  /** The input in all, and the part of it that was read from the cache or written to it. */
  input: unknown;
  cached?: unknown;
  /** It matters only if a length limit ended the reply. */
  output: unknown;
  isCutOff: boolean;
}

/** A count this many times the predicted size is more than a tokenizer explains. */
const TOO_HIGH = 1.5;

/** The `Usage` of a reply, if it has a count of its input. `expected` is the size that core predicted. */
export function usageOf(counts: Counts, expected: number = Infinity): Usage | undefined {
  let inputTokens = asCount(counts.input);
  if (inputTokens === undefined) return undefined;
  const cached = asCount(counts.cached) ?? 0;
  const rest = inputTokens - cached;
  // Gateways that translate between APIs leave the cached tokens out, or add them to a count that has them already.
  if (rest < 0) inputTokens += cached;
  else if (rest >= cached && inputTokens > TOO_HIGH * expected && inputTokens * rest > expected ** 2)
    inputTokens = rest;
  const cutOffAfter = counts.isCutOff ? asCount(counts.output) : undefined;
  return { inputTokens, ...(cutOffAfter !== undefined && { cutOffAfter }) };
}

/** For `Provider.billed`. A count that a reply lacks is 0, but without the input there is no usage. */
export function billedUsage(counts: Partial<Record<keyof BilledUsage, unknown>>): BilledUsage | undefined {
  const inputTokens = asCount(counts.inputTokens);
  if (inputTokens === undefined) return undefined;
  const cacheReadTokens = asCount(counts.cacheReadTokens) ?? 0;
  const cacheWriteTokens = asCount(counts.cacheWriteTokens) ?? 0;
  const cached = cacheReadTokens + cacheWriteTokens;
  return {
    // Gateways that translate between APIs may leave the cached tokens out.
    inputTokens: inputTokens < cached ? inputTokens + cached : inputTokens,
    outputTokens: asCount(counts.outputTokens) ?? 0,
    cacheReadTokens,
    cacheWriteTokens,
  };
}
