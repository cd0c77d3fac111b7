import type { Entry } from "../history/entry.ts";
import { visible } from "../history/tokens.ts";
import { contentOf, ITEM_TOKENS, isSealed, nonTextTokens, partTokens } from "../tokens/parts.ts";
import type { CallOptions, Counter } from "../types/index.ts";
import { sha256 } from "../util/hash.ts";
import { Lru, MEBIBYTE } from "../util/lru.ts";
import { asCount } from "../util/values.ts";

interface Countable {
  request(): object;
  preamble: readonly unknown[];
  entries: readonly Entry[];
}

/** Runs an exact counter, and asks a tokenizer about each item only once. */
export class ExactCounter {
  readonly #counter: Counter<object>;
  readonly #counts = new Lru<number>(8 * MEBIBYTE);

  constructor(counter: Counter<object>) {
    this.#counter = counter;
  }

  async count(view: Countable, { signal, context }: CallOptions): Promise<number> {
    const counter = this.#counter;
    if ("countRequest" in counter)
      return checked(await counter.countRequest(view.request(), signal, context));

    const countText = async (text: string): Promise<number> =>
      text ? checked(await counter.countText(text)) : 0;
    let total = 0;
    for (const value of view.preamble) {
      const text = typeof value === "string" ? value : value ? JSON.stringify(value) : "";
      total += await this.#once(sha256(text), () => countText(text));
    }
    for (const entry of visible(view.entries)) {
      total += await this.#once(entry.hash, () => countEntry(entry, countText));
    }
    return total;
  }

  async #once(key: string, count: () => Promise<number>): Promise<number> {
    const tokens = this.#counts.get(key) ?? (await count());
    this.#counts.set(key, tokens, 8);
    return tokens;
  }
}

async function countEntry(entry: Entry, countText: (text: string) => Promise<number>): Promise<number> {
  let tokens = ITEM_TOKENS;
  for (const part of entry.sentParts) {
    tokens += isSealed(part) ? partTokens(part) : nonTextTokens(part) + (await countText(contentOf(part)));
  }
  return tokens;
}

function checked(count: unknown): number {
  const tokens = asCount(count);
  if (tokens === undefined) throw new TypeError("The counter did not return a number of tokens.");
  return Math.ceil(tokens);
}
