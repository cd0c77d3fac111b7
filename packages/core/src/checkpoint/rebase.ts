// Applies a checkpoint to a history that has changed since it was made, or else says what changed.

import { renumberCitations } from "../history/citations.ts";
import type { Entry } from "../history/entry.ts";
import { isStubOf, renumberMarkers } from "../history/markers.ts";
import type { History } from "../history/reader.ts";
import { renumberRecord } from "../history/record.ts";
import { findSpareSystemItems } from "../history/system-items.ts";
import { contentOf } from "../tokens/parts.ts";
import type { Checkpoint, Layout, Outline, PartEdits } from "../types/index.ts";
import { at, range } from "../util/values.ts";
import type { Comparison, Line } from "./outline.ts";

/** A conversation's checkpoint no longer holds, because the items that it describes have changed. */
export interface Loss {
  cause: "dropped" | "changed";
  /** The items that say something else now. */
  changed: ReadonlySet<number>;
  revision: number;
  /** What the lost layout knew, with the indexes of the present history. */
  layout: Pick<Layout, "cut" | "summarizedCuts" | "instructions" | "instability">;
}

/** Two histories are one conversation if this share of the shorter one's distinct items is in both. */
const RELATED_SHARE = 1 / 3;

/** Returns `undefined` unless every item that the checkpoint removes or edits still says the same. */
export function rebase(
  checkpoint: Checkpoint,
  history: History,
  comparison: Comparison,
): Checkpoint | undefined {
  const { layout } = checkpoint;
  const { earlier, now } = comparison;
  const needed = shortestHistory(layout, history);
  const holds = earlier.every((line, position) => {
    if (line.item < layout.cut || layout.edits[line.item]) return comparison.saysSame(line, now[position]);
    return line.item >= needed || position < now.length;
  });
  if (!holds) return undefined;

  const pairs = new Map(earlier.slice(0, now.length).map((line, position) => [line, at(now, position)]));
  const items = new Map([...pairs].map(([line, { item }]) => [line.item, item]));
  const boundary = boundariesOf(pairs);
  const renumber = (item: number): number => items.get(item) ?? boundary(item);
  const hasMoved = [...items].some(([from, to]) => from !== to);

  const edits: Record<number, PartEdits> = {};
  for (const [line, { item, parts }] of pairs) {
    const own = layout.edits[line.item];
    if (!own) continue;
    const moved = line.parts.flatMap(({ index, hash }, position) => {
      const text = own[index];
      if (text === undefined) return [];
      const part = at(parts, position);
      const content = contentOf(at(at(history.entries, item).parts, part.index));
      // An edit is made from a part's text, so it must not stand in for text that has changed.
      const stillApplies = text === null || part.hash === hash || isStubOf(text, content);
      return stillApplies ? [[part.index, text && renumberMarkers(text, renumber)]] : [];
    });
    if (moved.length > 0) edits[item] = Object.fromEntries(moved);
  }

  const cut = boundary(layout.cut);
  const length = boundary(checkpoint.history.length);
  return {
    ...checkpoint,
    history: { key: at(history.keys, length - 1), length },
    layout: {
      ...layout,
      ...(cut > 0
        ? rebaseKept(layout, history.entries.slice(0, length), cut, items)
        : { blocksAt: layout.notes ? renumber(layout.blocksAt) : 0 }),
      cut,
      edits,
      stripBefore: boundary(layout.stripBefore),
      recall: layout.recall && { ...layout.recall, from: boundary(layout.recall.from) },
      record: layout.record && hasMoved ? renumberRecord(layout.record, renumber) : layout.record,
      summary: layout.summary && renumberCitations(layout.summary, renumber),
      summarizedCuts: layout.summarizedCuts.map(boundary),
    },
  };
}

/** The fewest items that a history must have for the layout to apply to it. */
export function shortestHistory(layout: Layout, { envelope }: History): number {
  const { cut, edits, blocksAt, kept, stripBefore } = layout;
  const lastUsed = Math.max(cut, cut + blocksAt - kept.length - 1, Number(Object.keys(edits).at(-1) ?? 0));
  // Another continuation could have a response across `stripBefore`, which would then lose part of its reasoning.
  return Math.max(lastUsed + 1, envelope.groupsReasoning ? stripBefore : 0);
}

/** Maps a boundary between items to the place right after the last paired item before it. */
function boundariesOf(pairs: ReadonlyMap<Line, Line>): (index: number) => number {
  const after: number[] = [];
  let end = 0;
  for (const [earlier, { item }] of pairs) {
    while (after.length <= earlier.item) after.push(end);
    end = item + 1;
  }
  return (index) => after[index] ?? end;
}

/** The head's items that are sent: those that were, with their reasoning, and the system items that it has now. */
function rebaseKept(
  { kept, blocksAt, droppedSystem }: Layout,
  entries: readonly Entry[],
  cut: number,
  items: ReadonlyMap<number, number>,
): Pick<Layout, "kept" | "blocksAt"> {
  const paired = new Set(items.values());
  const withReasoning = (earlier: number): number[] => {
    const item = items.get(earlier);
    if (item === undefined) return [];
    let start = item;
    while (
      entries[item]?.role === "assistant" &&
      entries[start - 1]?.role === "assistant" &&
      !paired.has(start - 1)
    )
      start--;
    return range(start, item + 1);
  };
  const { repeated } = findSpareSystemItems(entries, Infinity);
  const dropped = new Set(droppedSystem);
  const firstTurn = entries.findIndex(({ role }) => role !== "system");
  const system = range(firstTurn, cut).filter((item) => {
    const entry = at(entries, item);
    return entry.role === "system" && !repeated.has(item) && !dropped.has(entry.shortHash);
  });

  const opening = range(0, firstTurn).filter((item) => !repeated.has(item));
  const ahead = [...opening, ...kept.slice(0, blocksAt).flatMap(withReasoning)];
  const behind = [...system, ...kept.slice(blocksAt).flatMap(withReasoning)].sort(
    (one, other) => one - other,
  );
  return { kept: [...ahead, ...behind], blocksAt: ahead.length };
}

/** Returns `undefined` if the history is not a later state of the checkpoint's conversation. */
export function findLoss(
  { layout, revision, history: committed }: Checkpoint,
  { entries }: History,
  { anchor }: Outline,
  comparison: Comparison,
): Loss | undefined {
  const { earlier, now } = comparison;
  const pairs = comparison.align();
  const distinct = (lines: Iterable<Line>): number => new Set([...lines].map(({ content }) => content)).size;
  const isRelated = distinct(pairs.keys()) >= RELATED_SHARE * Math.min(distinct(earlier), distinct(now));
  const reachesAnchor = [...pairs.keys()].some(({ item }) => item >= anchor);
  const boundary = boundariesOf(pairs);
  const end = boundary(committed.length);
  const hasGrown = entries.slice(end).some(({ role }) => role === "assistant");
  if (!isRelated || !reachesAnchor || !hasGrown) return undefined;

  const paired = new Set(pairs.values());
  const changed = now.filter((line) => line.item < end && !paired.has(line)).map(({ item }) => item);
  const { cut, summarizedCuts, instructions, instability } = layout;
  return {
    cause: earlier.length - pairs.size > changed.length ? "dropped" : "changed",
    changed: new Set(changed),
    revision,
    layout: { cut: boundary(cut), summarizedCuts: summarizedCuts.map(boundary), instructions, instability },
  };
}
