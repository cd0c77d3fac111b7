import type { Forecast } from "../background/forecasts.ts";
import { estimateTokens } from "../measure/estimate.ts";
import { roughTokensOf } from "../measure/sample.ts";
import { tokensOf } from "../measure/size.ts";
import { type Budget, nativeRoom } from "../plan/budget.ts";
import { type CutPoint, chooseCut, cutPoints, isWorthCutting } from "../plan/cut.ts";
import { cutAt } from "../plan/keep.ts";
import type { Outline } from "../plan/outline.ts";
import { shorten } from "../plan/shorten.ts";
import { looseSize } from "../plan/sizes.ts";
import type { Layout } from "../project/layout.ts";
import type { Round } from "../read/rounds.ts";
import { buildDigest, type Removed } from "../record/digest.ts";
import { type ConversationRecord, RECORD_TOKENS, readRecords, renderRecord } from "../record/record.ts";
import { at, range, sumUpTo } from "../support/values.ts";
import type { Job } from "./job.ts";

/** One pass of the ladder. */
export interface Pass {
  layout: Layout;
  size: number;
  budget: Budget;
}

/** A planned cut, before anything stands in for what it removes. */
export interface Head extends Removed {
  prior: ConversationRecord;
  /** What leaves the view: the newly removed items, and whatever stood in for earlier ones. */
  replacedTokens: number;
  /** The size of the tail behind it. */
  tail: number;
  /** Set if its summary was begun in the background. */
  forecast?: Forecast;
}

/** A digest is never more than this share of what it describes, or a small cut would free nothing. */
const DIGEST_OF_HEAD = 0.3;

/** Returns `undefined` if no cut is worth making. */
export function planHead<Request, Item>(
  job: Job<Request, Item>,
  pass: Pass,
  maxTurns: number,
): Head | undefined {
  const point = chooseCut(cutPoints(job.outline, pass.layout, pass.budget), maxTurns);
  return point && headAt(job, pass, point);
}

/** Returns `undefined` if this cut is not worth making. */
export function headAt<Request, Item>(
  job: Job<Request, Item>,
  { layout: before, size, budget }: Pass,
  point: Pick<CutPoint, "index" | "tail">,
): Head | undefined {
  const { outline } = job;
  const layout = cutAt(outline, before, Math.max(point.index, before.cut), budget.room / 2);
  const kept = new Set(layout.kept);
  const items = range(0, layout.cut).filter((item) => !kept.has(item));
  const leaving = before.kept.concat(range(before.cut, layout.cut));
  // Once it is more than anything that could stand in for it, no decision depends on how much more.
  const removed = sumUpTo(
    Math.max(nativeRoom(budget), budget.digest + budget.summary + budget.room / 4),
    leaving.reverse(),
    (item) => looseSize(outline, before, item) - (kept.has(item) ? looseSize(outline, layout, item) : 0),
  );
  const record = estimateTokens(before.record ?? "") + nativeTokens(job, before.native?.items ?? []);

  const hasNewInstructions = job.instructions !== before.instructions && before.cut > 0;
  if (!hasNewInstructions && !isWorthCutting({ size, removed, record, tail: point.tail }, budget))
    return undefined;
  const prior = readRecords(
    outline.entries.filter(
      ({ blocks }, item) =>
        blocks.length > 0 && item < layout.cut && !outline.permanent.has(at(outline.roundOf, item)),
    ),
  );
  return { outline, layout, items, prior, replacedTokens: removed + record, tail: point.tail };
}

/** The rounds that a summary of the head is written from. */
export function headRounds({ rounds, visibleFrom }: Outline, cut: number): Round[] {
  return rounds.filter(({ start, end, role }) => start < cut && end > visibleFrom && role !== "system");
}

export function nativeTokens<Request, Item>(
  { history }: Job<Request, Item>,
  items: readonly unknown[],
): number {
  return tokensOf(items.map((item) => history.reader.read(item as Item)));
}

/** The cut layout with its record. Without a new summary or native item, the last summary is better than none. */
export function withRecord(head: Head, budget: Budget, fresh: Pick<Layout, "summary" | "native">): Layout {
  const { outline, layout, items, prior } = head;
  const isFresh = fresh.summary !== undefined || fresh.native !== undefined;
  const earlier = layout.summary ?? prior.summary;
  const summary = isFresh ? fresh.summary : earlier && shorten(earlier, budget.summary);

  const own = items.map((item) => at(outline.entries, item)).filter((entry) => entry.blocks.length === 0);
  const removedTokens = prior.removedTokens + roughTokensOf(own, budget.limit);
  const digestBudget = Math.min(budget.digest, Math.max(DIGEST_OF_HEAD * removedTokens, 2 * RECORD_TOKENS));
  const digest = buildDigest(head, digestBudget - RECORD_TOKENS, budget);
  const { current, attachment } = outline;
  const request = layout.kept.includes(attachment) && attachment > current + 1 ? attachment : current;
  const record = renderRecord(
    { ...digest, summary, removedTokens, removedItems: prior.removedItems + own.length },
    {
      summaryIsPartial: !isFresh,
      requestUnderWay: request >= 0 && request < (items.at(-1) ?? 0) ? request : undefined,
    },
  );
  return { ...layout, record, summary, native: fresh.native };
}
