import type { Job } from "../run/job.ts";
import { withScope } from "../support/abort.ts";
import { fingerprint } from "../support/hash.ts";
import { createLimit, type Limit } from "../support/limit.ts";
import { summaryFailed } from "./ask.ts";
import { type Ask, attempt } from "./attempt.ts";
import { cachedSummary } from "./cache.ts";
import { halve, notesPassage, type Passage, sizeOf } from "./passages.ts";
import type { Summarizer } from "./summarizer.ts";
import { keyOf, type Node } from "./tree.ts";

/** Material this small is not split if it fails. */
const SMALLEST_PIECE = 400;
const MAX_SPLITS = 6;

/** Turns a tree of passages into summaries, within the concurrency limit, splitting what is too much for one call. */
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
  nodes(nodes: readonly Node[], outer: AbortSignal): Promise<string[]> {
    return withScope(outer, (signal) => Promise.all(nodes.map((node) => this.#node(node, signal))));
  }

  /** The last step, which is cached too, so that a retry or a fork repeats no call. */
  final(passages: readonly Passage[], ask: Ask, signal: AbortSignal): Promise<string> {
    const key = keyOf(fingerprint([this.seed, ask]), passages);
    return cachedSummary(this.#job, key, signal, (shared) => this.#condense(passages, ask, shared, 0));
  }

  #node(node: Node, signal: AbortSignal): Promise<string> {
    return cachedSummary(this.#job, node.key, signal, async (shared) => {
      const passages =
        "passages" in node ? node.passages : (await this.nodes(node.children, shared)).map(notesPassage);
      return this.#condense(passages, this.#partAsk, shared, 0);
    });
  }

  async #condense(
    passages: readonly Passage[],
    ask: Ask,
    signal: AbortSignal,
    splits: number,
  ): Promise<string> {
    const maySplit = splits < MAX_SPLITS && sizeOf(passages) > SMALLEST_PIECE;
    const summary = await this.#limit(async () => {
      // Checked here, because a queued call starts before the abort that follows a failure can reach it.
      if (this.#failure) throw this.#failure;
      return attempt(this.#job, this.#summarizer, { ...ask, passages, maySplit, signal }).catch(
        (error: unknown) => {
          if (!signal.aborted) this.#failure = error;
          throw error;
        },
      );
    });
    if (summary !== undefined) return summary;

    // One after the other, so that a summarizer that refuses everything costs few calls.
    const pieces: Passage[] = [];
    for (const half of halve(passages).filter((piece) => piece.length > 0)) {
      const write = (shared: AbortSignal): Promise<string> =>
        this.#condense(half, this.#partAsk, shared, splits + 1);
      pieces.push(notesPassage(await cachedSummary(this.#job, keyOf(this.seed, half), signal, write)));
    }
    if (sizeOf(pieces) >= sizeOf(passages))
      throw summaryFailed("the summary was no smaller than what it replaces");
    return this.#condense(pieces, ask, signal, splits + 1);
  }
}
