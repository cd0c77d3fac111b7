import type { CallPart, Format, ResultPart } from "@contextfold/core/adapter";
import type { Json } from "../apis/providers.ts";

/** A request, with its body's text, in which a search is much quicker than in its items. */
export interface Subject {
  format: Format<Json, Json>;
  request: Json;
  text: Buffer;
}

export interface ToolResult {
  item: number;
  index: number;
  part: ResultPart;
  call: CallPart;
}

/** The results of a request that have a call, oldest first. */
export function resultsOf({ format, request }: Subject): ToolResult[] {
  const open = new Map<string | undefined, CallPart[]>();
  const results: ToolResult[] = [];
  for (const [item, value] of format.read(request).items.entries()) {
    for (const [index, part] of format.describe(value).parts.entries()) {
      if (part.type !== "call" && part.type !== "result") continue;
      const calls = open.get(part.id ?? part.name) ?? [];
      open.set(part.id ?? part.name, calls);
      if (part.type === "call") calls.push(part);
      const call = part.type === "result" && calls.shift();
      if (call) results.push({ item, index, part, call });
    }
  }
  return results;
}

/** The request with other texts for some results. It is the same object if there are none. */
export function withResults({ format, request }: Subject, texts: ReadonlyMap<ToolResult, string>): Json {
  if (texts.size === 0) return request;
  const edits = Map.groupBy(texts, ([{ item }]) => item);
  const items = format.read(request).items.map((value, item) => {
    const own = edits.get(item)?.map(([{ index }, text]) => [index, text]);
    return (own && format.edit(value, Object.fromEntries(own))) ?? value;
  });
  return format.write(request, items);
}
