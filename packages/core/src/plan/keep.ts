import { type Edit, type Layout, withEdits } from "../project/layout.ts";
import type { Entry } from "../read/entry.ts";
import type { Round } from "../read/rounds.ts";
import { at, range } from "../support/values.ts";
import { isFinalAnswer, type Outline } from "./outline.ts";

/** The layout with its head removed, apart from what must stay. `spare` bounds what is kept merely in case. */
export function cutAt(outline: Outline, layout: Layout, cut: number, spare: number): Layout {
  const { entries, roundOf, native } = outline;
  const whole = sentRounds(outline, cut);
  const inCase = [interruptedRequest(outline), outline.attachment].filter(
    (item) => item >= 0 && at(entries, item).tokens <= spare,
  );
  const isInHead = (item: number): boolean => item >= 0 && item < cut;
  const single = [...new Set([native, outline.current, ...inCase])].filter(
    (item) => isInHead(item) && !whole.has(at(roundOf, item)),
  );
  const inWholeRounds = [...whole].flatMap(({ start, end }) => range(start, end)).filter(isInHead);
  const kept = [...inWholeRounds, ...single].sort((one, other) => one - other);
  const removals = single.flatMap((item): Edit[] => {
    const entry = at(entries, item);
    return [...entry.parts.keys()].flatMap((index) =>
      entry.isEssential(index) ? [] : { item, index, text: null },
    );
  });

  const isKept = new Set(kept);
  const edits = Object.entries(layout.edits).filter(
    ([item]) => Number(item) >= cut || isKept.has(Number(item)),
  );
  return withEdits(
    { ...layout, cut, edits: Object.fromEntries(edits), ...inViewOrder(outline, kept) },
    removals,
  );
}

/** The permanent rounds and the tail, with every round that a late result ties to one of them. */
function sentRounds({ rounds, roundOf, permanent, lateResults }: Outline, cut: number): Set<Round> {
  const ties = new Map<Round, Round[]>();
  const tie = (from: Round, to: Round): void => void (ties.get(from)?.push(to) ?? ties.set(from, [to]));
  for (const { round, item } of lateResults) {
    tie(round, at(roundOf, item));
    tie(at(roundOf, item), round);
  }
  const sent = new Set([...permanent, ...rounds.filter((round) => round.start >= cut)]);
  for (const round of sent) for (const other of ties.get(round) ?? []) sent.add(other);
  return sent;
}

/**
 * User text that ends the history in the middle of a turn may be a passing note. The request before it
 * would then be the current one again, so it stays too. Returns -1 if there is none.
 */
function interruptedRequest(outline: Outline): number {
  const { entries, current, unreadFrom } = outline;
  if (current < unreadFrom) return -1;
  for (let item = current - 1; item >= 0 && !isFinalAnswer(outline, item); item--) {
    if (at(entries, item).isRequest) return item;
  }
  return -1;
}

/** Leading instructions and pins keep their place ahead of the record. A native item has to open the conversation. */
function inViewOrder(outline: Outline, kept: readonly number[]): Pick<Layout, "kept" | "blocksAt"> {
  const { entries, roundOf, permanent, native, firstTurn } = outline;
  const leading = entries.findIndex(
    (entry, item) => item >= firstTurn && (entry.role === "system" || !permanent.has(at(roundOf, item))),
  );
  const rank = (item: number): number => {
    if (item < firstTurn) return 0;
    if (item === native || (roundOf[item] === roundOf[native] && item !== outline.current)) return 1;
    return item < leading ? 2 : 3;
  };
  return {
    kept: kept.toSorted((one, other) => rank(one) - rank(other)),
    blocksAt: kept.filter((item) => rank(item) < 3).length,
  };
}

/** Where the host's notes go in a view that has no cut. */
export function placeWithoutCut({ firstTurn, roundOf, native, newest }: Outline): number {
  const start = roundOf[native]?.end ?? firstTurn;
  return Math.max(0, Math.min(start, newest?.start ?? 0));
}

/** The end of the tail's first items that came in one response with reasoning now cut off, or 0 if there are none. */
export function endOfSeveredResponse({ entries, unreadFrom }: Outline, cut: number): number {
  const isBoundary = (entry: Entry): boolean => entry.isRequest || entry.has("reasoning");
  if (!entries.findLast((entry, item) => item < cut && isBoundary(entry))?.has("reasoning")) return 0;
  const next = entries.findIndex((entry, item) => item >= cut && isBoundary(entry));
  if (next === cut) return 0;
  return next < 0 ? unreadFrom : next;
}
