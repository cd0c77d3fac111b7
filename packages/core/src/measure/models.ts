import type { History } from "../history/reader.ts";
import type { CallOptions, Limits, Provider } from "../types/index.ts";
import { abortable } from "../util/abort.ts";
import { SingleFlight } from "../util/concurrency.ts";
import { Lru, MEBIBYTE } from "../util/lru.ts";
import { type Continuity, Conversations, type LearnedLimits } from "./conversations.ts";
import { Lessons, MEMORY_MS, type Subject } from "./lessons.ts";

/** A failed look-up is repeated after this long, since the server may have loaded the model by then. */
const RETRY_MS = 60 * 1000;

/** What is known about the models of any number of accounts. It outlives the compactors that use it. */
export class Knowledge {
  readonly lessons: Lessons = new Lessons();
  readonly conversations: Conversations = new Conversations();
  readonly lookups: SingleFlight<Lookup> = new SingleFlight();
  readonly listed: Lru<{ limits: Limits | undefined; expiresAt: number }> = new Lru(2 * MEBIBYTE);
  readonly warned: Lru<true> = new Lru(MEBIBYTE);
}

interface Lookup {
  limits: Limits | undefined;
  /** Who asked, as the key under which a failure is remembered. */
  asker: string;
}

/** One account's view of what is known. Another account may reach other models under the same names. */
export class Models {
  readonly lessons: Lessons;
  readonly #knowledge: Knowledge;
  readonly #account: string;

  constructor(knowledge: Knowledge, account: string) {
    this.lessons = knowledge.lessons;
    this.#knowledge = knowledge;
    this.#account = account;
  }

  /** The conversation with its own model, or with the model of another name, such as its summarizer. */
  subject(history: History, name: string | undefined = history.envelope.model): Subject {
    const model = `${this.#account} ${name}`;
    return {
      model,
      namespace: history.namespace,
      own: this.#knowledge.conversations.observations(history, model),
    };
  }

  learned(history: History): LearnedLimits {
    return this.lessons.limits(this.subject(history));
  }

  ratio(history: History): number {
    return this.lessons.ratio(this.subject(history));
  }

  continuity(history: History): Continuity {
    return this.#knowledge.conversations.continuity(history);
  }

  /** True only the first time, for a warning that is given once. */
  isFirstWarning(model: string | undefined): boolean {
    const { warned } = this.#knowledge;
    const key = `${this.#account} ${model}`;
    const isFirst = !warned.get(key);
    warned.set(key, true, 0);
    return isFirst;
  }

  /**
   * Asks the provider once for all callers, and caches the answer under `name`. A failure does not fail the request.
   */
  async limits(
    provider: Pick<Provider<never, never>, "limits">,
    model: string | undefined,
    { signal, context, namespace }: CallOptions,
    name: string | undefined = model,
  ): Promise<Limits | undefined> {
    if (model === undefined) return undefined;
    const { listed, lookups } = this.#knowledge;
    const key = `${this.#account} ${name}`;
    // A look-up may fail because of one tenant's key, so a failure holds for that namespace alone.
    const asker = `${key} ${namespace}`;
    const known = [listed.get(key), listed.get(asker)].find(
      (answer) => answer && Date.now() < answer.expiresAt,
    );
    if (known) return known.limits;

    const ask = async (shared: AbortSignal): Promise<Lookup> => {
      let limits: Limits | undefined;
      let isFresh = false;
      try {
        limits = await abortable(provider.limits?.(model, shared, context), shared);
        isFresh = limits !== undefined;
      } catch {
        shared.throwIfAborted();
        limits = listed.get(key)?.limits;
      }
      listed.set(isFresh ? key : asker, { limits, expiresAt: Date.now() + (isFresh ? MEMORY_MS : RETRY_MS) });
      return { limits, asker };
    };
    const first = await lookups.share(key, signal, ask);
    return first.limits || first.asker === asker
      ? first.limits
      : (await lookups.share(asker, signal, ask)).limits;
  }
}
