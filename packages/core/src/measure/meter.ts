import type { Format } from "../contracts/format.ts";
import type { Counter } from "../contracts/provider.ts";
import type { Mended } from "../project/mend.ts";
import { itemsOf } from "../read/entry.ts";
import type { History } from "../read/history.ts";
import type { Warn } from "../report.ts";
import { abortable } from "../support/abort.ts";
import { Lru, MEBIBYTE } from "../support/lru.ts";
import { ExactCounter } from "./counter.ts";
import type { Models } from "./models.ts";
import { roughTokensOf } from "./sample.ts";
import { pastReasoningTokens } from "./size.ts";

/** A view and its size. */
export interface View<Item> extends Mended<Item> {
  /** The id of the checkpoint behind it. */
  checkpoint: string | undefined;
  /** By the fixed estimator, in whose units compactions are planned. */
  estimate: number;
  /** The estimate without reasoning that the model no longer reads. Readings are compared with this. */
  live: number;
  /** By the exact counter, if it ran. */
  counted: number | undefined;
  /** The best prediction of what the provider will count. */
  tokens: number;
}

/** What the provider counted for one view with one model. */
interface Reading extends Pick<View<unknown>, "checkpoint" | "live" | "counted"> {
  model: string | undefined;
  reported: number;
}

export interface MeasureOptions {
  checkpoint: string | undefined;
  ceiling: number;
  signal: AbortSignal | undefined;
  warn: Warn;
}

/** A view this far above the ceiling will not be sent, so it is not worth an exact count. */
const COUNTABLE_SHARE = 1.5;
/** A view this much smaller than the one that was read is another view. */
const COMPARABLE_SHARE = 0.5;

/** A ratio below 1 may not hold for new content, so it never takes more than this share of the ceiling off. */
const MAX_DISCOUNT = 0.1;

function scaled(added: number, ratio: number, ceiling: number): number {
  return Math.max(ratio * added, added - MAX_DISCOUNT * ceiling);
}

/** Predicts sizes: from the provider's last reading where there is one, and from the estimate for the rest. */
export class Meter<Request, Item> {
  readonly #format: Format<Request, Item>;
  readonly #models: Models;
  readonly #counter: ExactCounter<Request> | undefined;
  readonly #readings = new Lru<Reading>(4 * MEBIBYTE);

  constructor(format: Format<Request, Item>, models: Models, counter: Counter<Request> | undefined) {
    this.#format = format;
    this.#models = models;
    this.#counter = counter && new ExactCounter(counter);
  }

  async measure(
    history: History<Request, Item>,
    projected: Mended<Item>,
    options: MeasureOptions,
  ): Promise<View<Item>> {
    const { model, forgetsReasoning } = history.envelope;
    const { ratio } = this.#models.density(model);
    const { entries } = projected;
    const estimate = history.preambleTokens + roughTokensOf(entries, options.ceiling);
    const live = estimate - (forgetsReasoning ? pastReasoningTokens(entries) : 0);
    const mayBeSent = estimate <= COUNTABLE_SHARE * options.ceiling;
    const counted = mayBeSent ? await this.#count(history, projected, options) : undefined;

    const anchor = this.#anchor(history, { checkpoint: options.checkpoint, live });
    let tokens = counted ?? ratio * estimate;
    if (anchor && counted === undefined)
      tokens = anchor.reported + scaled(live - anchor.live, ratio, options.ceiling);
    else if (anchor?.counted !== undefined) tokens += anchor.reported - anchor.counted;
    return {
      ...projected,
      checkpoint: options.checkpoint,
      estimate,
      live,
      counted,
      tokens: Math.max(0, Math.round(tokens)),
    };
  }

  /** Takes the provider's count of a view as the anchor for the views that extend it. */
  record(history: History<Request, Item>, view: View<Item>, reported: number): void {
    const { model } = history.envelope;
    const { checkpoint, live, counted } = view;
    const density = this.#models.density(model);
    const anchor = this.#anchor(history, view);
    if (anchor) density.growth.add(live - anchor.live, reported - anchor.reported);
    else density.requests.add(live, reported);

    const reading: Reading = { model, checkpoint, live, counted, reported };
    this.#readings.set(history.key, reading);
    // Also under the last model turn, since what follows it may be a note that the caller drops next time.
    const lastTurn = history.keys[history.entries.findLastIndex((entry) => entry.role === "assistant")];
    if (lastTurn) this.#readings.set(lastTurn, reading);
  }

  /** How a view and its count have grown since the last reading, in the provider's tokens. */
  growth(
    history: History<Request, Item>,
    view: View<Item>,
    reported: number,
  ): { added: number; rise: number } | undefined {
    const anchor = this.#anchor(history, view);
    const { ratio } = this.#models.density(history.envelope.model);
    return anchor && { added: ratio * (view.live - anchor.live), rise: reported - anchor.reported };
  }

  #anchor(
    { keys, envelope }: History<Request, Item>,
    view: Pick<View<Item>, "checkpoint" | "live">,
  ): Reading | undefined {
    for (let index = keys.length - 1; index >= 0; index--) {
      const reading = this.#readings.get(keys[index] ?? "");
      if (!reading) continue;
      const isSameView =
        reading.checkpoint === view.checkpoint && view.live >= COMPARABLE_SHARE * reading.live;
      return isSameView && reading.model === envelope.model ? reading : undefined;
    }
    return undefined;
  }

  async #count(
    history: History<Request, Item>,
    { entries }: Mended<Item>,
    { signal, warn }: MeasureOptions,
  ): Promise<number | undefined> {
    if (!this.#counter) return undefined;
    const request = (): Request => this.#format.write(history.request, itemsOf(entries));
    try {
      return await abortable(
        this.#counter.count({ request, entries, preamble: history.envelope.preamble }, signal),
        signal,
      );
    } catch {
      signal?.throwIfAborted();
      warn("counter-failed", "The token counter failed, so the size is an estimate.");
      return undefined;
    }
  }
}
