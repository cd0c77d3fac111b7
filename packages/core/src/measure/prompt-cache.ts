import type { History } from "../history/reader.ts";
import type { AnyFormat, BilledUsage, CachePrices, CacheSettings } from "../types/index.ts";
import type { Models } from "./models.ts";
import type { ViewState } from "./views.ts";

/** `absent` means that the provider does not cache this conversation at all. */
export type CacheStatus = "alive" | "expired" | "unknown" | "absent";

export interface CacheState {
  status: CacheStatus;
  prices: CachePrices;
}

/** Where a request does not say, providers keep a prefix for at least the first of these, and seldom for the second. */
const SHORTEST_MS = 5 * 60 * 1000;
const LONGEST_MS = 60 * 60 * 1000;
/** Writing for longer than half an hour costs this much more. */
const LONG_WRITE = { aboveMs: LONGEST_MS / 2, factor: 1.6 };
/** After this many large requests in a row that should have been cached and were not, there is taken to be no cache. */
const MAX_MISSES = 3;
const LEAST_CACHED = 5000;

/** What is known of the provider's prompt cache. It goes by the clock, since a reply tells only of the past. */
export class PromptCache {
  readonly #format: AnyFormat;
  readonly #settings: CacheSettings;
  readonly #models: Models;

  constructor(format: AnyFormat, settings: CacheSettings, models: Models) {
    this.#format = format;
    this.#settings = settings;
    this.#models = models;
  }

  get isUsed(): boolean {
    return this.#settings.warmSummary || this.#settings.workingSet < Infinity;
  }

  /** Adds markers to a view whose caller has set none. */
  mark(view: object, { request }: History): object {
    const format = this.#format;
    const isOurs =
      this.#settings.markers && format.markCache && format.cacheLifetime?.(request) === undefined;
    return isOurs ? this.markEnd(view, { request }) : view;
  }

  /** The cache is read only from a marker back, so a part of a view needs one at its end. */
  markEnd(part: object, { request }: Pick<History, "request">): object {
    const format = this.#format;
    const lifetime = format.cacheLifetime?.(request) ?? this.#settings.ttlMs ?? SHORTEST_MS;
    return format.markCache?.(part, lifetime) ?? part;
  }

  noteReply({ history, view }: ViewState, usage: BilledUsage | undefined): void {
    const { own } = this.#models.subject(history);
    const isExpected =
      usage && usage.inputTokens > LEAST_CACHED && this.#byClock({ history, view }) === "alive";
    // A marker on the system prompt alone gives a hit, but leaves the conversation uncached.
    const isHit = (usage?.cacheReadTokens ?? 0) > (own.cached?.tokens ?? 0) / 2;
    const misses = isHit ? 0 : (own.cached?.misses ?? 0) + Number(Boolean(isExpected));
    own.cached = {
      at: this.#settings.now(),
      items: history.entries.length,
      tokens: view.tokens,
      checkpoint: view.checkpoint,
      misses,
    };
  }

  stateOf(state: Pick<ViewState, "history" | "view">): CacheState {
    const { prices } = this.#settings;
    const lifetime = this.#lifetime(state.history);
    const misses = this.#models.subject(state.history).own.cached?.misses ?? 0;
    if (lifetime === 0 || misses >= MAX_MISSES)
      return { status: "absent", prices: { ...prices, read: 1, write: 1 } };
    const write = prices.write * ((lifetime ?? 0) > LONG_WRITE.aboveMs ? LONG_WRITE.factor : 1);
    return { status: this.#byClock(state), prices: { ...prices, write } };
  }

  #byClock({ history, view }: Pick<ViewState, "history" | "view">): CacheStatus {
    const { cached } = this.#models.subject(history).own;
    if (!cached || cached.checkpoint !== view.checkpoint) return "unknown";
    const idle = this.#settings.now() - cached.at;
    const lifetime = this.#lifetime(history);
    if (idle < (lifetime ?? SHORTEST_MS)) return "alive";
    // Another process may have served the conversation since, and then our clock proves nothing.
    const isNext = previousEnd(history) <= cached.items;
    return isNext && idle > (lifetime ?? LONGEST_MS) ? "expired" : "unknown";
  }

  /** 0 if nothing is cached, and `undefined` if it is not known. */
  #lifetime({ request }: History): number | undefined {
    const { markers, ttlMs } = this.#settings;
    const stated = this.#format.cacheLifetime?.(request);
    if (stated !== undefined || !this.#format.markCache) return stated ?? ttlMs;
    if (!markers) return 0;
    return (ttlMs ?? 0) > SHORTEST_MS ? LONGEST_MS : SHORTEST_MS;
  }
}

/** How many items the request before this one had: all that come before the model's latest turn. */
export function previousEnd({ entries }: { entries: readonly { role: string }[] }): number {
  let end = entries.findLastIndex(({ role }) => role === "assistant");
  while (entries[end - 1]?.role === "assistant") end--;
  return Math.max(end, 0);
}
