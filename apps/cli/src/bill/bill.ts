import type { BilledUsage } from "@contextfold/core";
import { addCosts, type Costs, dollars, totalOf } from "./prices.ts";

/** One request, in the chart. */
export interface Point {
  historyTokens: number;
  tokens: number;
  compacted: boolean;
}

/** What some requests cost with contextfold and without it. */
export class Bill {
  /** The newest of them. */
  readonly points: Point[] = [];
  /** The newest records, each with the number of the request that first had it. */
  readonly records: { request: number; text: string }[] = [];
  requests = 0;
  compactions = 0;
  sentTokens = 0;
  historyTokens = 0;
  with: Costs = addCosts();
  without: Costs = addCosts();

  add(point: Point, costs: Pick<Bill, "with" | "without">): void {
    if (this.points.push(point) > MAX_POINTS) this.points.shift();
    this.requests++;
    this.compactions += Number(point.compacted);
    this.sentTokens += point.tokens;
    this.historyTokens += point.historyTokens;
    this.with = addCosts(this.with, costs.with);
    this.without = addCosts(this.without, costs.without);
  }

  addSummaries(cost: Costs): void {
    this.with = addCosts(this.with, { summaries: totalOf(cost) });
  }

  addRecord(text: string | undefined): void {
    if (!text || text === this.records.at(-1)?.text) return;
    if (this.records.push({ request: this.requests + 1, text }) > MAX_RECORDS) this.records.shift();
  }

  /** The cost with contextfold, as a share of that without. */
  get share(): number {
    return totalOf(this.without) > 0 ? totalOf(this.with) / totalOf(this.without) : 1;
  }

  get verdict(): string {
    const change = Math.round(100 * Math.abs(1 - this.share));
    const amounts = `${dollars(totalOf(this.with))} against ${dollars(totalOf(this.without))}`;
    if (change === 0) return `contextfold costs the same: ${amounts}.`;
    return `contextfold costs ${change}% ${this.share < 1 ? "less" : "more"}: ${amounts}.`;
  }
}

const MAX_POINTS = 5000;
const MAX_RECORDS = 20;

/** The usage of a request whose start is cached, and whose rest is written to the cache. */
export function cachedUsage(inputTokens: number, cached: number, outputTokens: number): BilledUsage {
  const cacheReadTokens = Math.max(0, Math.min(cached, inputTokens));
  return { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens: inputTokens - cacheReadTokens };
}
