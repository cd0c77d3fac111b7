import type { Layout } from "../project/layout.ts";
import { RECORD_TOKENS } from "../record/record.ts";
import { at, range, sum } from "../support/values.ts";
import type { Budget } from "./budget.ts";
import { MINIMUM_GAIN } from "./give-up.ts";
import type { Outline } from "./outline.ts";
import { looseSize } from "./sizes.ts";

/** A place between two rounds. */
export interface CutPoint {
  index: number;
  /** The size of the tail that starts here. */
  tail: number;
  opensWith: "user" | "reasoning" | "other";
  /** User turns in the tail, the current one included. */
  turns: number;
}

/** The places where a cut may fall, newest first, as far back as the tail's budget reaches. Never empty with a round. */
export function cutPoints(outline: Outline, layout: Layout, budget: number): CutPoint[] {
  const { rounds, entries, newest, unreadFrom } = outline;
  let points: CutPoint[] = [];
  let tail = 0;
  let turns = 0;
  for (let position = rounds.length - 1; position >= 0; position--) {
    const round = at(rounds, position);
    if (round.start < layout.cut && points.length > 0) break;
    const items = range(round.start, round.end);
    const hasUnreadResults = round.role === "assistant" && round.end > unreadFrom && tail <= budget;
    tail += sum(items, (item) => looseSize(outline, layout, item));
    const isUserTurn = round.role === "user" && at(entries, round.start).isRequest;
    // Several messages in a row are one turn, which starts at the first of them.
    const startsTurn =
      isUserTurn && !(rounds[position - 1]?.role === "user" && entries[round.start - 1]?.isRequest);
    if (items.some((item) => at(entries, item).isRequest) && (startsTurn || !isUserTurn)) turns++;
    if (!newest || round.start > newest.start || round.role === "system") continue;

    const point: CutPoint = {
      index: round.start,
      tail,
      turns,
      opensWith: startsTurn ? "user" : round.hasReasoning ? "reasoning" : "other",
    };
    // What the model has not read is clipped sooner than cut, or it would only ask for it again.
    if (round === newest || hasUnreadResults) points = [point];
    else if (tail <= budget) points.push(point);
    else break;
  }
  return points;
}

/** Takes the earliest point, or a slightly later one that reads better. `maxTurns` bounds the user turns kept. */
export function chooseCut(points: readonly CutPoint[], maxTurns: number): CutPoint | undefined {
  const lastTurn = points.findIndex((point) => point.turns >= maxTurns);
  const allowed = lastTurn < 0 ? points : points.slice(0, lastTurn + 1);
  const earliest = allowed.at(-1);
  if (!earliest) return undefined;
  const near = allowed.filter((point) => point.tail >= earliest.tail / 2);
  // A call that follows earlier reasoning may depend on it, so a round with its own is the safer start.
  return (
    near.findLast((point) => point.opensWith === "user") ??
    near.findLast((point) => point.opensWith === "reasoning") ??
    earliest
  );
}

export interface CutForecast {
  /** The view as it stands. */
  size: number;
  /** What the cut takes out of it. */
  removed: number;
  /** The record that it has now, and the tail that it would be left with. */
  record: number;
  tail: number;
}

/** Judged before any model is paid: a small head ahead of a huge tail is not worth a summary. */
export function isWorthCutting({ size, removed, record, tail }: CutForecast, budget: Budget): boolean {
  const nextRecord = Math.min(budget.digest + budget.summary, (record || RECORD_TOKENS) + removed / 2);
  const gain = removed + record - Math.max(nextRecord, RECORD_TOKENS);
  if (gain > 0 && gain >= Math.min(MINIMUM_GAIN * Math.min(size, budget.limit), budget.room / 4)) return true;
  // Clipping the tail cannot make the view fit if the head leaves it no room.
  return size > budget.limit && removed + record > 0 && size - tail + budget.room / 4 >= budget.limit;
}
