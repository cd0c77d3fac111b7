import type { Limits, Provider } from "../types/index.ts";
import { abortable } from "../util/abort.ts";
import { Lru, MEBIBYTE } from "../util/lru.ts";

/** What is learned expires, because a route or a loaded model may be replaced by a larger one. */
const MEMORY_MS = 60 * 60 * 1000;
/** A failed look-up is repeated after this long, since the server may have loaded the model by then. */
const RETRY_MS = 60 * 1000;

/** What replies and errors have shown about a model's limits. */
export interface LearnedLimits {
  /** The window that an error stated. */
  window?: number | undefined;
  /** The size at which the server has been seen to cut prompts silently. */
  truncatedAt?: number | undefined;
  /** The smallest estimate that was rejected where no stated window explains it. */
  rejectedEstimate?: number | undefined;
  /** The largest estimate that was accepted. */
  acceptedEstimate?: number | undefined;
  /** The provider rejects an output allowance that does not fit beside the prompt. */
  reservesOutput?: boolean | undefined;
  /** The model's chat template rejects two messages of one role in a row. */
  alternates?: boolean | undefined;
  /** A count that looked like silent truncation, waiting for a second one. */
  suspect?: { sent: number; reported: number } | undefined;
}

interface Model {
  tokenRatio: TokenRatio;
  learned: LearnedLimits;
  learnedAt: Map<string, number>;
  limits: { value: Limits | undefined; expiresAt: number };
  warned: boolean;
}

/** What is known about each model at one endpoint. */
export class Models {
  readonly #models = new Lru<Model>(MEBIBYTE);

  tokenRatio(model: string | undefined): TokenRatio {
    return this.#get(model).tokenRatio;
  }

  learned(model: string | undefined): Readonly<LearnedLimits> {
    const { learned, learnedAt } = this.#get(model);
    return Object.fromEntries(
      Object.entries(learned).filter(([name]) => Date.now() < (learnedAt.get(name) ?? 0) + MEMORY_MS),
    );
  }

  /** Each member expires separately. A member that is `undefined` is forgotten. */
  learn(model: string | undefined, learned: LearnedLimits): void {
    const known = this.#get(model);
    Object.assign(known.learned, learned);
    for (const name of Object.keys(learned)) known.learnedAt.set(name, Date.now());
  }

  /** True only the first time, for a warning that is given once. */
  isFirstWarning(model: string | undefined): boolean {
    const known = this.#get(model);
    const isFirst = !known.warned;
    known.warned = true;
    return isFirst;
  }

  /** Asks the provider, and caches the answer under `name`. A failed look-up does not fail the request. */
  async limits(
    provider: Pick<Provider<never, never>, "limits">,
    model: string | undefined,
    signal: AbortSignal | undefined,
    name: string | undefined = model,
  ): Promise<Limits | undefined> {
    const known = this.#get(name);
    if (model === undefined || Date.now() < known.limits.expiresAt) return known.limits.value;
    try {
      const value = await abortable(provider.limits?.(model, signal), signal);
      known.limits = { value, expiresAt: Date.now() + (value ? MEMORY_MS : RETRY_MS) };
    } catch {
      signal?.throwIfAborted();
      known.limits.expiresAt = Date.now() + RETRY_MS;
    }
    return known.limits.value;
  }

  #get(model = ""): Model {
    let known = this.#models.get(model);
    if (!known) {
      known = {
        tokenRatio: new TokenRatio(),
        learned: {},
        learnedAt: new Map(),
        limits: { value: undefined, expiresAt: 0 },
        warned: false,
      };
      this.#models.set(model, known, 512);
    }
    return known;
  }
}

/** No tokenizer is further from the estimate than this. A count outside this range measures something else. */
const MIN_RATIO = 0.4;
export const MAX_RATIO = 4;

/** The weight of the first guess against measured growth, in estimated tokens. */
const GUESS_WEIGHT = 250;
/** How many estimated tokens of evidence are remembered. */
const MEMORY = 50_000;
/** Below about this size, a whole request shows the provider's hidden prompt more than its tokenizer. */
const SMALL_REQUEST = 1000;

/** A running ratio in which old evidence fades. */
class RunningRatio {
  #estimated = 0;
  #reported = 0;

  add(estimated: number, reported: number): void {
    if (estimated <= 0 || reported < MIN_RATIO * estimated || reported > MAX_RATIO * estimated) return;
    const fade = Math.min(1, MEMORY / (this.#estimated + estimated));
    this.#estimated = this.#estimated * fade + estimated;
    this.#reported = this.#reported * fade + reported;
  }

  ratio(prior: number, weight: number): number {
    return (prior * weight + this.#reported) / (weight + this.#estimated);
  }
}

/** Learns how many of a model's tokens go to one estimated token. */
class TokenRatio {
  /** Whole requests, whose counts include overhead that we cannot see. They only give a first guess. */
  readonly requests: RunningRatio = new RunningRatio();
  /** The growth between two requests, in which the overhead cancels out. */
  readonly growth: RunningRatio = new RunningRatio();

  get ratio(): number {
    return this.growth.ratio(this.requests.ratio(1, SMALL_REQUEST), GUESS_WEIGHT);
  }

  /** The factor by which the ratio may be too high, as long as growth has not confirmed it. */
  get uncertainty(): number {
    return Math.max(1, this.ratio / this.growth.ratio(1, GUESS_WEIGHT));
  }
}
