import type { Layout } from "../project/layout.ts";
import type { Round } from "../read/rounds.ts";
import { RECORD_TOKENS } from "../record/record.ts";
import { at, range, sum } from "../support/values.ts";
import type { Budget } from "./budget.ts";
import { clippedSize } from "./clip.ts";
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

/** The places where a cut may fall, newest first, as far back as the tail's budget reaches. */
export function cutPoints(
  outline: Outline,
  layout: Layout,
  budget: Pick<Budget, "tail" | "maxTail" | "room">,
): CutPoint[] {
  const unreadRoom = Math.min(budget.maxTail, budget.room);
  let points: CutPoint[] = [];
  for (const { round, point } of boundariesNewestFirst(outline, layout)) {
    const [latest] = points;
    if (!latest) points = [point];
    else if (round.start < layout.cut) break;
    // What the model has not read is clipped sooner than cut, or it would only ask for it again.
    else if (round.end > outline.unreadFrom && latest.tail + clippedSize(outline, round) <= unreadRoom)
      points = [point];
    else if (point.tail <= budget.tail) points.push(point);
    else break;
  }
  return points;
}

/** Instructions stay wherever the cut falls, so the first boundary is that of the newest other round. */
function* boundariesNewestFirst(
  outline: Outline,
  layout: Layout,
): Generator<{ round: Round; point: CutPoint }> {
  const { rounds, entries } = outline;
  const isUserMessage = (round: Round | undefined): boolean =>
    round?.role === "user" && at(entries, round.start).isRequest;
  let tail = 0;
  let turns = 0;
  for (let position = rounds.length - 1; position >= 0; position--) {
    const round = at(rounds, position);
    if (round.role === "system") continue;
    tail += sum(range(round.start, round.end), (item) => looseSize(outline, layout, item));
    // Several messages in a row are one turn. Words beside results are a turn too, but no place to start at.
    const startsTurn = isUserMessage(round) && !isUserMessage(rounds[position - 1]);
    if (startsTurn || (round.role === "assistant" && at(entries, round.end - 1).isRequest)) turns++;
    const opensWith = startsTurn ? "user" : round.hasReasoning ? "reasoning" : "other";
    yield { round, point: { index: round.start, tail, turns, opensWith } };
  }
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
