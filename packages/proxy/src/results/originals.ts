// Some agents send a stand-in for a tool's result. That suits their own history, but not a view of it.

import type { Store } from "@contextfold/core";
import { fingerprint, parseStructure, pick } from "@contextfold/core/adapter";
import { LRUCache } from "lru-cache";
import type { Json } from "../apis/providers.ts";
import { resultsOf, type Subject, type ToolResult, withResults } from "./results.ts";
import { GEMINI_RULES } from "./rules.ts";

/** Claude Code answers a second read of a file by pointing at the first, which the view may have left out. */
const POINTER = /^(?:File unchanged since last read|Wasted call \W file unchanged since your last Read)\..*/;
const POINTER_SIGN = "ile unchanged since ";

/** Gemini CLI shortens another old result on nearly every request, and each time the prompt cache is lost from there. */
const COLLAPSED = "[Tool output collapsed from previous turn: ";
/** It starts to do so at twice this size of the history, and keeps 2 KiB of each result. */
const COLLAPSES_SOON = 128 * 1024;
const KEPT_START = 500;

/** The most characters that are remembered, and that are put back into one request. */
const MAX_CHARACTERS = 32 * 2 ** 20;

type Texts = Iterable<[ToolResult, string]>;

/** Puts the original results back. */
export class Originals {
  /** Losing these costs one miss of the prompt cache, so they are kept in memory only. */
  readonly #seen = new LRUCache<string, string>({
    maxSize: MAX_CHARACTERS,
    sizeCalculation: ({ length }) => length,
  });

  readonly #store: Store;
  readonly #redact: (text: string) => string;

  constructor(store: Store, redact = (text: string): string => text) {
    this.#store = store;
    this.#redact = redact;
  }

  /** `growth` is the number of characters that were added. */
  async restore(subject: Subject, namespace: string): Promise<{ request: Json; growth: number }> {
    const { format, text } = subject;
    let originals: Texts = [];
    if (text.includes(POINTER_SIGN)) originals = pointedAt(resultsOf(subject));
    if (format.name === "gemini" && (text.length > COLLAPSES_SOON || text.includes(COLLAPSED)))
      originals = await this.#uncollapsed(resultsOf(subject), namespace);

    const texts = new Map<ToolResult, string>();
    let growth = 0;
    for (const [result, original] of originals) {
      if (growth > MAX_CHARACTERS) break;
      growth += original.length - result.part.text.length;
      texts.set(result, original);
    }
    return { request: withResults(subject, texts), growth };
  }

  async #uncollapsed(results: readonly ToolResult[], namespace: string): Promise<Texts> {
    const originals = new Map<ToolResult, string>();
    for (const result of results) {
      const { call, part } = result;
      if (!call.id || part.text.length < KEPT_START || part.media?.length) continue;
      const key = fingerprint(["result", namespace, call.id, call.input, part.text.slice(0, KEPT_START)]);
      const isCollapsed = part.text.includes(COLLAPSED);
      let original = this.#seen.get(key);
      if (!original || !(isCollapsed || original === part.text)) {
        original = await this.#withRules(key, part.text, isCollapsed).catch(() => part.text);
        this.#seen.set(key, original);
      }
      if (original !== part.text) originals.set(result, original);
    }
    return originals;
  }

  /** A folder's rules at the end of a result must outlast this process, so they alone are stored. */
  async #withRules(key: string, text: string, isCollapsed: boolean): Promise<string> {
    if (isCollapsed) return text + ((await this.#store.getSummary(key)) ?? "");
    const start = text.indexOf(`\n${GEMINI_RULES}`);
    if (start >= 0) await this.#store.setSummary(key, this.#redact(text.slice(start)));
    return text;
  }
}

function* pointedAt(results: readonly ToolResult[]): Texts {
  const latest = new Map<string, string>();
  for (const result of results) {
    const { call, part } = result;
    const input = Object(parseStructure(call.input));
    if (!input.file_path || part.failed || part.media?.length) continue;
    const key = fingerprint([call.name, pick(input, ["file_path", "offset", "limit"])]);
    const original = latest.get(key);
    if (!POINTER.test(part.text)) latest.set(key, part.text);
    else if (original) yield [result, part.text.replace(POINTER, () => original)];
  }
}
