import type { PartEdits } from "../contracts/format.ts";
import type { Entry } from "../read/entry.ts";
import type { History } from "../read/history.ts";
import { GAP } from "../record/blocks.ts";
import { at } from "../support/values.ts";
import { type Layout, sentItems } from "./layout.ts";
import { type Mended, mend } from "./mend.ts";
import { pointingToRecall } from "./stubs.ts";

/** The view of a history. It depends on nothing but its arguments, so every process sends the same bytes. */
export function project<Item>(
  {
    reader,
    entries: history,
    offersRecall,
  }: Pick<History<unknown, Item>, "reader" | "entries" | "offersRecall">,
  layout: Layout,
): Mended<Item> {
  const { format } = reader;
  // Copied, because the caller may change what it is handed.
  const native = (layout.native?.items ?? []).map((item) => reader.read(structuredClone(item) as Item));
  const blocks = [layout.record, layout.notes].flatMap((text) => (text ? reader.message(text, layout) : []));

  const view: Entry<Item>[] = [];
  let previous = -1;
  const sent = sentItems(layout, history.length);
  for (const [position, index] of sent.entries()) {
    if (position === layout.blocksAt) view.push(...native, ...blocks);
    const original = at(history, index);
    if (index < layout.cut && native.some((echo) => repeats(echo, original))) continue;

    const isReplaced = native.length > 0 && index < layout.cut && original.has("native");
    let edits = layout.edits[index];
    if (edits && offersRecall) edits = pointingToRecall(edits);
    if (isReplaced) edits = withoutNative(original, edits);
    const stripped = index < layout.stripBefore && original.role === "assistant";
    const entry = edits || stripped ? reader.derive(original, edits, stripped) : original;
    if (!entry) continue;

    const before = view.at(-1);
    const filler = before && index !== previous + 1 ? format.bridge?.(before, entry) : undefined;
    if (filler) view.push(reader.read(format.message(filler, GAP)));
    view.push(entry);
    previous = index;
  }
  if (layout.blocksAt >= sent.length) view.push(...native, ...blocks);
  return mend(reader, view);
}

/** The provider's new compaction holds the caller's earlier one, and two may not be sent. */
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
