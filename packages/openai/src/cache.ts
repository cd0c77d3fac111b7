import { valueAt } from "@contextfold/core/adapter";

/** Both APIs cache without being asked. A request may name a lifetime, such as "30m" or "24h". */
export function cacheLifetime(request: unknown): number | undefined {
  const stated =
    valueAt(request, "prompt_cache_options", "ttl") ?? valueAt(request, "prompt_cache_retention");
  const [, count, unit] = /^(\d+)([mh])$/.exec(String(stated)) ?? [];
  return count ? Number(count) * (unit === "h" ? 60 : 1) * 60_000 : undefined;
}
