import type { Entry } from "../history/entry.ts";
import { GAP_MARKER, withRecallAdvice } from "../history/markers.ts";
import type { History } from "../history/reader.ts";
import { withRecallSentence } from "../history/record.ts";
import type { Layout, Part, PartEdits } from "../types/index.ts";
import { at } from "../util/values.ts";
import { sentIndexes } from "./layout.ts";
import { type Projection, repair } from "./repair.ts";

/** By item, the block of passages that is sent beside it. */
export type Recalled = ReadonlyMap<number, string>;

/** The view of a history. It depends on nothing but its arguments, so every process sends the same bytes. */
export function project(
  { reader, entries: history, recallName }: Pick<History, "reader" | "entries" | "recallName">,
  layout: Layout,
  recalled?: Recalled,
): Projection {
  const { format } = reader;
  // These are copied, because the caller may change the items that it receives.
  const native = (layout.native?.items ?? []).map((item) => reader.read(structuredClone(item)));
  // The first release did not name the tool in its records.
  const record = recallName && layout.wording ? recordNaming(layout, recallName) : layout.record;
  const blocks = [record, layout.notes].flatMap((text) => (text ? reader.message(text, layout) : []));

  // The provider ignores or refuses whatever is ahead of such an item, so even pins must follow it.
  const comesFirst = native.some((entry) => entry.supersedes);
  const view: Entry[] = comesFirst ? [...native] : [];
  const replacement = comesFirst ? blocks : [...native, ...blocks];
  let previous = -1;
  const sent = sentIndexes(layout, history.length);
  for (const [position, index] of sent.entries()) {
    if (position === layout.blocksAt) view.push(...replacement);
    const original = at(history, index);
    if (index < layout.cut && native.some((echo) => repeats(echo, original))) continue;

    let edits = layout.edits[index];
    if (edits && recallName) edits = stubsNaming(edits, recallName);
    if (layout.native && index < layout.cut) edits = withoutIncluded(original, edits, layout.native);
    const stripped = index < layout.stripBefore && original.role === "assistant";
    const entry = edits || stripped ? reader.edit(original, edits, stripped) : original;
    if (!entry) continue;

    const before = view.at(-1);
    const filler = before && index !== previous + 1 ? format.bridge?.(before, entry) : undefined;
    if (filler) view.push(reader.read(format.message(filler, GAP_MARKER)));
    const passages = recalled?.get(index);
    view.push(...(passages ? beside(entry, reader.message(passages, layout), history[index + 1]) : [entry]));
    previous = index;
  }
  if (layout.blocksAt >= sent.length) view.push(...replacement);
  return repair(reader, view, layout.wording);
}

/** The user's own message stays last, unless it holds results. Nothing may come between those and their call. */
function beside(message: Entry, block: Entry, next: Entry | undefined): Entry[] {
  if (next?.has("result")) return [message];
  return message.has("result") ? [message, block] : [block, message];
}

/** Removes what a native compaction includes: the caller's earlier one, and perhaps changes to the tools. */
function withoutIncluded(
  { role, parts }: Entry,
  edits: PartEdits | undefined,
  { holdsTools }: NonNullable<Layout["native"]>,
): PartEdits | undefined {
  const isIncluded = (part: Part): boolean =>
    part.type === "native" ||
    Boolean(holdsTools && role === "system" && part.type === "opaque" && part.loads);
  const removed = parts.flatMap((part, index) => (isIncluded(part) ? [[index, null]] : []));
  return removed.length > 0 ? { ...edits, ...Object.fromEntries(removed) } : edits;
}

/** Some providers hand back the user's messages beside their compaction item. */
function repeats(echo: Entry, original: Entry): boolean {
  return (
    echo.role === original.role &&
    echo.parts.length === original.parts.length &&
    original.role !== "assistant" &&
    original.text !== "" &&
    !original.has("result") &&
    echo.text === original.text
  );
}

// The recall tool's name is not stored, since the next request may offer it under another name, or not at all.

const recordNaming = remembered(({ record }: Layout, tool) => record && withRecallSentence(record, tool));

const stubsNaming = remembered(
  (edits: PartEdits, tool): PartEdits =>
    Object.fromEntries(
      Object.entries(edits).map(([index, text]) => [index, text && withRecallAdvice(text, tool)]),
    ),
);

/** The reader caches an edited item by the identity of its edits, so a rewording must give the same object again. */
function remembered<Stored extends object, Reworded>(
  reword: (stored: Stored, tool: string) => Reworded,
): (stored: Stored, tool: string) => Reworded {
  const latest = new WeakMap<Stored, { tool: string; reworded: Reworded }>();
  return (stored, tool) => {
    const known = latest.get(stored);
    if (known?.tool === tool) return known.reworded;
    const reworded = reword(stored, tool);
    latest.set(stored, { tool, reworded });
    return reworded;
  };
}
