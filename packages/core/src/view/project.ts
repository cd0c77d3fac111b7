import type { Entry } from "../history/entry.ts";
import { GAP_MARKER, withRecallAdvice } from "../history/markers.ts";
import type { History } from "../history/reader.ts";
import type { Layout, PartEdits } from "../types/index.ts";
import { at } from "../util/values.ts";
import { sentIndexes } from "./layout.ts";
import { type Projection, repair } from "./repair.ts";

/** The view of a history. It depends on nothing but its arguments, so every process sends the same bytes. */
export function project(
  { reader, entries: history, hasRecallTool }: Pick<History, "reader" | "entries" | "hasRecallTool">,
  layout: Layout,
): Projection {
  const { format } = reader;
  // These are copied, because the caller may change the items that it receives.
  const native = (layout.native?.items ?? []).map((item) => reader.read(structuredClone(item)));
  const blocks = [layout.record, layout.notes].flatMap((text) => (text ? reader.message(text, layout) : []));

  const view: Entry[] = [];
  let previous = -1;
  const sent = sentIndexes(layout, history.length);
  for (const [position, index] of sent.entries()) {
    if (position === layout.blocksAt) view.push(...native, ...blocks);
    const original = at(history, index);
    if (index < layout.cut && native.some((echo) => repeats(echo, original))) continue;

    const isReplaced = native.length > 0 && index < layout.cut && original.has("native");
    let edits = layout.edits[index];
    if (edits && hasRecallTool) edits = pointingToRecall(edits);
    if (isReplaced) edits = withoutNative(original, edits);
    const stripped = index < layout.stripBefore && original.role === "assistant";
    const entry = edits || stripped ? reader.edit(original, edits, stripped) : original;
    if (!entry) continue;

    const before = view.at(-1);
    const filler = before && index !== previous + 1 ? format.bridge?.(before, entry) : undefined;
    if (filler) view.push(reader.read(format.message(filler, GAP_MARKER)));
    view.push(entry);
    previous = index;
  }
  if (layout.blocksAt >= sent.length) view.push(...native, ...blocks);
  return repair(reader, view);
}

/** Removes the caller's earlier native compaction. The new one includes it, and the API accepts only one. */
function withoutNative({ parts }: Entry, edits: PartEdits | undefined): PartEdits {
  const removed = parts.flatMap(({ type }, index) => (type === "native" ? [[index, null]] : []));
  return { ...edits, ...Object.fromEntries(removed) };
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

/** The reader caches an edited item by the identity of its edits, so these must stay the same objects. */
const reworded = new WeakMap<PartEdits, PartEdits>();

/** Edits whose stubs point to the recall tool. This is not stored, since the next request may not offer it. */
function pointingToRecall(edits: PartEdits): PartEdits {
  let known = reworded.get(edits);
  if (!known) {
    known = Object.fromEntries(
      Object.entries(edits).map(([index, text]) => [index, text && withRecallAdvice(text)]),
    );
    reworded.set(edits, known);
  }
  return known;
}
