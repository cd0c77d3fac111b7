import type { Limits, Provider } from "../contracts/provider.ts";
import { abortable } from "../support/abort.ts";
import { Lru, MEBIBYTE } from "../support/lru.ts";
import { Density } from "./density.ts";

/** A route or a loaded model may be replaced by a larger one, and only forgetting finds that out. */
const MEMORY_MS = 60 * 60 * 1000;
/** A server that could not tell may have loaded the model by then. */
const RETRY_MS = 60 * 1000;

/** What replies and refusals have shown about a model's limits. */
export interface Lessons {
  /** The window that an error stated. */
  window?: number | undefined;
  /** The size at which the server has been seen to cut prompts silently. */
  truncatedAt?: number | undefined;
  /** The smallest estimate that was refused where no stated window explains it. */
  refusedEstimate?: number | undefined;
  /** The largest estimate that was accepted. */
  acceptedEstimate?: number | undefined;
  /** The provider refuses an output allowance that does not fit beside the prompt. */
  reservesOutput?: boolean | undefined;
  /** The model's chat template refuses two messages of one role in a row. */
  alternates?: boolean | undefined;
  /** A count that looked like silent truncation, waiting for a second one. */
  suspect?: { sent: number; reported: number } | undefined;
}

interface Model {
  density: Density;
  lessons: Lessons;
  learnedAt: Map<string, number>;
  limits: { value: Limits | undefined; expiresAt: number };
  warned: boolean;
}

/** What is known about each model at one endpoint. */
export class Models {
  readonly #models = new Lru<Model>(MEBIBYTE);

  density(model: string | undefined): Density {
    return this.#get(model).density;
  }

  lessons(model: string | undefined): Readonly<Lessons> {
    const { lessons, learnedAt } = this.#get(model);
    return Object.fromEntries(
      Object.entries(lessons).filter(([name]) => Date.now() < (learnedAt.get(name) ?? 0) + MEMORY_MS),
    );
  }

  /** Each lesson expires by itself. `undefined` forgets one. */
  learn(model: string | undefined, lessons: Lessons): void {
    const known = this.#get(model);
    Object.assign(known.lessons, lessons);
    for (const name of Object.keys(lessons)) known.learnedAt.set(name, Date.now());
  }

  /** True only the first time, for a warning that is given once. */
  isFirstWarning(model: string | undefined): boolean {
    const known = this.#get(model);
    const isFirst = !known.warned;
    known.warned = true;
    return isFirst;
  }

  /** Asks the provider, and files the answer under `name`. A provider that cannot tell does not fail the request. */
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
        density: new Density(),
        lessons: {},
        learnedAt: new Map(),
        limits: { value: undefined, expiresAt: 0 },
        warned: false,
      };
      this.#models.set(model, known, 512);
    }
    return known;
  }
}
