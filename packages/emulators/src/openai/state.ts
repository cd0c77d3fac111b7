import type { Json } from "../json.ts";
import type { PromptCache } from "../prompt/cache.ts";
import type { Store } from "../server/state.ts";
import type { OpenAIOptions } from "../types.ts";

export interface State {
  options: OpenAIOptions;
  cache: PromptCache;
  /** For each stored response, the items that a request chained to it starts from. */
  responses: Store<Json[]>;
  /** Stored output items, which a request may name by id alone. */
  items: Store<Json>;
}

export const MIN_CACHE_TOKENS = 1024;
