import { isCompactionError } from "../errors.ts";
import { estimateTokens } from "../measure/estimate.ts";
import type { Job } from "../run/job.ts";
import { abortable } from "../support/abort.ts";
import { fingerprint } from "../support/hash.ts";
import { createLimit, type Limit } from "../support/limit.ts";
import { ask, summaryFailed } from "./ask.ts";
import { faultOf } from "./check.ts";
import { halve, type Passage, passageOf, sizeOf } from "./passages.ts";
import { renderPrompt } from "./render.ts";
import type { Summarizer } from "./summarizer.ts";
import { keyOf, type Node } from "./tree.ts";

/** What is asked of one summary. */
export interface Ask {
  maxTokens: number;
  /** Models overshoot, so this lies well under what is accepted. */
  words: number;
  instructions?: string | undefined;
}

/** Material this small is sent whatever has been learned, and is not split if it fails. */
const SMALLEST_PIECE = 400;
const MAX_SPLITS = 6;

export function notesPassage(summary: string): Passage {
  return passageOf("notes on one stretch of the conversation", summary);
}

/** Turns passages into summaries through the cache, within the summarizer's window and the concurrency limit. */
export class Condenser<Request, Item> {
  /** Everything besides the content that a cached summary depends on. */
  readonly seed: string;
  readonly #job: Job<Request, Item>;
  readonly #summarizer: Summarizer;
  readonly #partAsk: Ask;
  readonly #limit: Limit;
  #failure: unknown;

  constructor(job: Job<Request, Item>, summarizer: Summarizer, partAsk: Ask) {
    const { prompt, concurrency } = job.kernel.settings.summary;
    this.seed = fingerprint([job.history.root, summarizer.id, prompt, partAsk]);
    this.#job = job;
    this.#summarizer = summarizer;
    this.#partAsk = partAsk;
    this.#limit = createLimit(concurrency);
  }

  /** The summaries of some nodes. The first failure stops the others; those that finished stay cached. */
  async nodes(nodes: readonly Node[], outer: AbortSignal): Promise<string[]> {
    const siblings = new AbortController();
    const signal = AbortSignal.any([outer, siblings.signal]);
    try {
      return await Promise.all(nodes.map((node) => this.#node(node, signal)));
    } finally {
      siblings.abort();
    }
  }

  /** The last step, which is cached too, so that a retry or a fork repeats no call. */
  final(passages: readonly Passage[], request: Ask, signal: AbortSignal): Promise<string> {
    const key = keyOf(fingerprint([this.seed, request]), passages);
    return this.#cached(key, signal, (shared) => this.#condense(passages, request, shared, 0));
  }

  #node(node: Node, signal: AbortSignal): Promise<string> {
    return this.#cached(node.key, signal, async (shared) => {
      const passages =
        "passages" in node ? node.passages : (await this.nodes(node.children, shared)).map(notesPassage);
      return this.#condense(passages, this.#partAsk, shared, 0);
    });
  }

  #cached(
    key: string,
    signal: AbortSignal,
    write: (signal: AbortSignal) => Promise<string>,
  ): Promise<string> {
    const { kernel, account } = this.#job;
    return kernel.summaries.share(key, signal, async (shared) => {
      // The cache only saves work, so its faults are not the summary's.
      const tolerate = async <Value>(operation: () => Promise<Value>): Promise<Value | undefined> => {
        try {
          return await abortable(operation(), shared);
        } catch {
          shared.throwIfAborted();
          account.warn("store-failed", "The summary cache could not be used.");
          return undefined;
        }
      };
      const known = await tolerate(() => kernel.store.getSummary(key));
      if (typeof known === "string" && !faultOf({ text: known }, Infinity))
        return kernel.settings.summary.redact(known);
      const summary = await write(shared);
      await tolerate(() => kernel.store.setSummary(key, summary));
      return summary;
    });
  }

  async #condense(
    passages: readonly Passage[],
    request: Ask,
    signal: AbortSignal,
    splits: number,
  ): Promise<string> {
    const maySplit = splits < MAX_SPLITS && sizeOf(passages) > SMALLEST_PIECE;
    const summary = await this.#limit(async () => {
      // Checked here, because a queued call starts before the abort that follows a failure can reach it.
      if (this.#failure) throw this.#failure;
      return this.#tryWhole(passages, request, signal, maySplit).catch((error: unknown) => {
        if (!signal.aborted) this.#failure = error;
        throw error;
      });
    });
    if (summary !== undefined) return summary;

    // One after the other, so that a summarizer that refuses everything costs few calls.
    const pieces: Passage[] = [];
    for (const half of halve(passages).filter((piece) => piece.length > 0)) {
      const write = (shared: AbortSignal): Promise<string> =>
        this.#condense(half, this.#partAsk, shared, splits + 1);
      pieces.push(notesPassage(await this.#cached(keyOf(this.seed, half), signal, write)));
    }
    if (sizeOf(pieces) >= sizeOf(passages))
      throw summaryFailed("the summary was no smaller than what it replaces");
    return this.#condense(pieces, request, signal, splits + 1);
  }

  /** Resolves to `undefined` if the passages are too much for one call. */
  async #tryWhole(
    passages: readonly Passage[],
    request: Ask,
    signal: AbortSignal,
    maySplit: boolean,
  ): Promise<string | undefined> {
    signal.throwIfAborted();
    const { models, settings } = this.#job.kernel;
    const { id, ratio, classify } = this.#summarizer;
    const lessons = models.lessons(id);
    const window = Math.min(this.#summarizer.window, lessons.window ?? Infinity);
    const maxTokens = Math.floor(Math.min(request.maxTokens, this.#summarizer.maxOutput, window / 4));
    const words = Math.min(request.words, Math.ceil(maxTokens / 3));
    const prompt = renderPrompt({
      ...request,
      words,
      passages,
      task: settings.summary.prompt,
      redact: settings.summary.redact,
    });
    const size = estimateTokens(prompt);
    if (maySplit && (ratio * size + maxTokens > window || size >= (lessons.refusedEstimate ?? Infinity)))
      return undefined;

    try {
      return await ask(this.#job, this.#summarizer, { prompt, maxTokens, signal });
    } catch (error) {
      signal.throwIfAborted();
      if (isCompactionError(error, "summary-failed")) throw error;
      const { kind, limit, actual } = classify(error);
      if (kind !== "overflow") throw summaryFailed(`the summarizer failed (${kind})`, error);
      // The next try must be clearly smaller, whatever the error says.
      const fitting = limit && actual ? Math.min(0.75, (0.75 * limit) / actual) : 0.6;
      const known = models.lessons(id);
      models.learn(id, {
        window: Math.min(limit ?? Infinity, known.window ?? Infinity),
        refusedEstimate: Math.min(fitting * size, known.refusedEstimate ?? Infinity),
      });
      if (maySplit) return undefined;
      throw summaryFailed("the summarizer refused even a small piece as too long", error);
    }
  }
}
