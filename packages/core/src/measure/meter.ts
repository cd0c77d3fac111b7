import { itemsOf } from "../history/entry.ts";
import type { History } from "../history/reader.ts";
import { pastReasoningTokens, roughTokensOf, visible } from "../history/tokens.ts";
import { nonTextTokens } from "../tokens/parts.ts";
import type { AnyFormat, Counter, Warn } from "../types/index.ts";
import { abortable } from "../util/abort.ts";
import { sum } from "../util/values.ts";
import type { Projection } from "../view/repair.ts";
import { loadOf, type ViewLoad } from "./caps.ts";
import type { UsageSample } from "./conversations.ts";
import { ExactCounter } from "./counter.ts";
import type { Count } from "./evidence.ts";
import type { Models } from "./models.ts";

/** A view and its size. */
export interface View extends Projection {
  /** The id of the checkpoint behind it. */
  checkpoint: string | undefined;
  /** The size by the fixed estimator. Compactions are planned in these units. */
  estimate: number;
  /** The estimate without reasoning that the model no longer reads. Reported usage is compared with this. */
  live: number;
  /** The estimate of its text alone. Any server counts that, whatever it makes of reasoning and media. */
  text: number;
  /** The size by the exact counter, if it ran. */
  counted: number | undefined;
  /** The best prediction of what the provider will count. */
  tokens: number;
  load: ViewLoad;
}

interface MeasureOptions {
  checkpoint: string | undefined;
  ceiling: number;
  signal: AbortSignal | undefined;
  warn: Warn;
}

/** A view this far above the ceiling will not be sent, so it is not worth an exact count. */
const COUNTABLE_SHARE = 1.5;
/** A view this much smaller than the one that the provider counted cannot be compared with it. */
const COMPARABLE_SHARE = 0.5;

/** A ratio below 1 may not hold for new content, so it never takes more than this share of the ceiling off. */
const MAX_DISCOUNT = 0.1;

function scaled(added: number, ratio: number, ceiling: number): number {
  return Math.max(ratio * added, added - MAX_DISCOUNT * ceiling);
}

/** Predicts a view's size from the usage that the provider last reported, plus an estimate of what was added since. */
export class Meter {
  readonly #format: AnyFormat;
  readonly #models: Models;
  readonly #counter: ExactCounter | undefined;

  constructor(format: AnyFormat, models: Models, counter: Counter<object> | undefined) {
    this.#format = format;
    this.#models = models;
    this.#counter = counter && new ExactCounter(counter);
  }

  async measure(history: History, projected: Projection, options: MeasureOptions): Promise<View> {
    const { forgetsReasoning } = history.envelope;
    const ratio = this.#models.ratio(history);
    const { entries } = projected;
    const estimate = history.preambleTokens + roughTokensOf(entries, options.ceiling);
    const live = estimate - (forgetsReasoning ? pastReasoningTokens(entries) : 0);
    const text = estimate - sum(visible(entries), (entry) => sum(entry.parts, nonTextTokens));
    const mayBeSent = estimate <= COUNTABLE_SHARE * options.ceiling;
    const counted = mayBeSent ? await this.#count(history, projected, options) : undefined;

    const anchor = this.#anchor(history, { checkpoint: options.checkpoint, live });
    let tokens = counted ?? ratio * estimate;
    if (anchor && counted === undefined) {
      tokens = anchor.reported + scaled(live - anchor.live, ratio, options.ceiling);
      // The server may never have counted the reasoning that is taken off here. It counts the rest in any case.
      if (live < estimate) tokens = Math.max(tokens, scaled(text, Math.min(ratio, 1), options.ceiling));
    } else if (anchor?.counted !== undefined) tokens += anchor.reported - anchor.counted;
    return {
      ...projected,
      checkpoint: options.checkpoint,
      estimate,
      live,
      text,
      counted,
      tokens: Math.max(0, Math.round(tokens)),
      load: loadOf(history, entries, this.#models.learned(history).bytes !== undefined),
    };
  }

  /** Takes the provider's count of a view as the anchor for the views that extend it. */
  anchorAt(history: History, { checkpoint, live, text, counted }: View, reported: number): void {
    this.#models.subject(history).own.sample = { checkpoint, live, text, counted, reported };
  }

  /** Anchors at a reply's count, and learns the model's token ratio from it. */
  record(history: History, view: View, reported: number): void {
    const subject = this.#models.subject(history);
    const { lessons } = this.#models;
    const anchor = this.#anchor(history, view);
    if (anchor) lessons.counted(subject, "growth", view.live - anchor.live, reported - anchor.reported);
    else lessons.counted(subject, "requests", view.live, reported);
    this.anchorAt(history, view, reported);
  }

  /** How a view and its count have grown since the last sample, in the provider's tokens. */
  growth(history: History, view: View, reported: number): Count["growth"] {
    const anchor = this.#anchor(history, view);
    const ratio = this.#models.ratio(history);
    return (
      anchor && {
        added: ratio * (view.live - anchor.live),
        text: ratio * (view.text - anchor.text),
        rise: reported - anchor.reported,
      }
    );
  }

  #anchor(history: History, view: Pick<View, "checkpoint" | "live">): UsageSample | undefined {
    const { sample } = this.#models.subject(history).own;
    if (!sample) return undefined;
    return sample.checkpoint === view.checkpoint && view.live >= COMPARABLE_SHARE * sample.live
      ? sample
      : undefined;
  }

  async #count(
    history: History,
    { entries }: Projection,
    { signal, warn }: MeasureOptions,
  ): Promise<number | undefined> {
    if (!this.#counter) return undefined;
    const request = (): object => this.#format.write(history.request, itemsOf(entries));
    try {
      return await abortable(
        this.#counter.count(
          { request, entries, preamble: history.envelope.preamble },
          { signal, context: history.context },
        ),
        signal,
      );
    } catch {
      signal?.throwIfAborted();
      warn("counter-failed", "The token counter failed, so the size is an estimate.");
      return undefined;
    }
  }
}
