import type { BilledUsage } from "@contextfold/core";
import { calcPrice, type ModelPrice } from "@pydantic/genai-prices";
import { LRUCache } from "lru-cache";

export const COST_NAMES = ["input", "cacheRead", "cacheWrite", "output", "summaries"] as const;

/** In US dollars. `input` is what was neither read from the cache nor written to it. */
export type Costs = Record<(typeof COST_NAMES)[number], number>;

export interface Prices {
  /** The model whose prices these are. */
  model: string;
  /** As multiples of the input price. */
  ratios: { read: number; write: number; output: number };
  costOf(usage: Partial<BilledUsage>): Costs;
}

/** A model with no known price, such as a local one, is priced as this one. */
const USUAL_MODEL = "claude-sonnet-5-5";

export function isPriced(model: string): boolean {
  return listOf(model) !== undefined;
}

const known = new LRUCache<string, Prices>({ max: 100 });

export function pricesOf(model = "", cachesForAnHour = false): Prices {
  const key = `${cachesForAnHour} ${model}`;
  const prices = known.get(key) ?? lookUp(model, cachesForAnHour);
  known.set(key, prices);
  return prices;
}

function lookUp(given: string, cachesForAnHour: boolean): Prices {
  const model = given && isPriced(given) ? given : USUAL_MODEL;
  const list = listOf(model) ?? {};
  const unitsAt = (size: number): Omit<Costs, "summaries"> => {
    const unit = (price: ModelPrice[string], otherwise: number): number =>
      typeof price === "object"
        ? (price.tiers.findLast(({ start }) => size > start)?.price ?? price.base)
        : (price ?? otherwise);
    const input = unit(list.input_mtok, 0);
    return {
      input,
      cacheRead: unit(list.cache_read_mtok, input),
      cacheWrite: unit((cachesForAnHour && list.cache_write_1h_mtok) || list.cache_write_mtok, input),
      output: unit(list.output_mtok, input),
    };
  };
  const { input, cacheRead, cacheWrite, output } = unitsAt(0);
  return {
    model,
    ratios: { read: cacheRead / input, write: cacheWrite / input, output: output / input },
    costOf({ inputTokens = 0, outputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0 }) {
      const units = unitsAt(inputTokens);
      return {
        input: (units.input * (inputTokens - cacheReadTokens - cacheWriteTokens)) / 1e6,
        cacheRead: (units.cacheRead * cacheReadTokens) / 1e6,
        cacheWrite: (units.cacheWrite * cacheWriteTokens) / 1e6,
        output: (units.output * outputTokens) / 1e6,
        summaries: 0,
      };
    },
  };
}

function listOf(model: string): ModelPrice | undefined {
  const list = model.length < 200 ? calcPrice({ input_tokens: 1 }, model)?.model_price : undefined;
  return list?.input_mtok ? list : undefined;
}

export function addCosts(...all: readonly Partial<Costs>[]): Costs {
  return Object.fromEntries(
    COST_NAMES.map((name) => [name, all.reduce((sum, costs) => sum + (costs[name] ?? 0), 0)]),
  ) as Costs;
}

export function totalOf(costs: Costs): number {
  return COST_NAMES.reduce((sum, name) => sum + costs[name], 0);
}

export function dollars(amount: number): string {
  const digits = amount > 0 && amount < 0.1 ? 4 : 2;
  return `$${amount.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits })}`;
}
