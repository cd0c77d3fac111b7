import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";

export type Store<Value extends object> = LRUCache<string, Value>;

/** Server-side state. Past its size the least recently used entry goes, as if it had expired. */
export function createStore<Value extends object>(): Store<Value> {
  return new LRUCache({ maxSize: 128 * 2 ** 20, sizeCalculation: (value) => JSON.stringify(value).length });
}

export function newId(prefix: string): string {
  return prefix + randomUUID().replaceAll("-", "").slice(0, 24);
}
