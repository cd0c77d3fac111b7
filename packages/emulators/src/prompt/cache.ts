import { LRUCache } from "lru-cache";
import type { Call } from "../server/contract.ts";
import { type Entry, extend } from "./prompt.ts";

export interface Prefix {
  key: string;
  tokens: number;
}

export type PromptCache = LRUCache<string, true>;

export function createPromptCache(): PromptCache {
  return new LRUCache({ maxSize: 100_000, sizeCalculation: () => 1 });
}

/** The prefix that ends at each entry. */
export function prefixesOf(model: string, entries: Entry[]): Prefix[] {
  let prefix = { key: model, tokens: 0 };
  return entries.map((entry) => {
    prefix = { key: extend(prefix.key, entry), tokens: prefix.tokens + entry.tokens };
    return prefix;
  });
}

/** Implicit caching: the size of the longest prefix seen before. This prompt is cached in its turn. */
export function readImplicitCache(call: Call, cache: PromptCache, entries: Entry[], minimum: number): number {
  const prefixes = prefixesOf(call.model, entries);
  const hit = prefixes.findLastIndex(({ key }) => cache.get(key));
  for (const { key } of prefixes.slice(hit + 1)) cache.set(key, true);
  const tokens = prefixes[hit]?.tokens ?? 0;
  call.exchange.cachedTokens = tokens >= (call.options.minCacheTokens ?? minimum) ? tokens : 0;
  return call.exchange.cachedTokens;
}
