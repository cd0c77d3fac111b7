import type { CompactionEvent, RequestRecord, Store } from "@contextfold/core";
import { counted } from "../display/text.ts";
import { Bill, cachedUsage } from "./bill.ts";
import { renderPage } from "./page.ts";
import { pricesOf } from "./prices.ts";

/** The bill of a running proxy. One side is what the provider has billed, and the other is worked out from that. */
export class LiveBill extends Bill {
  /** Requests whose replies told no usage. They are in the chart, but not in the bill. */
  unbilled = 0;
  readonly #isObserving: boolean;
  #latestModel = "";

  constructor(isObserving: boolean) {
    super();
    this.#isObserving = isObserving;
  }

  readonly onEvent = (event: CompactionEvent): void => {
    if (event.type === "request" && event.error === undefined) this.#addRequest(event);
    // This event does not say whose summary it was.
    if (event.type === "background") this.addSummaries(pricesOf(this.#latestModel).costOf(event));
    for (const { model = "", usage = {} } of (event.type === "end" && event.summaryCalls) || [])
      this.addSummaries(pricesOf(model).costOf(usage));
  };

  render(refreshSeconds?: number): string {
    const notes = [
      this.#isObserving
        ? "No request was changed. The bill without contextfold is the provider's usage. The other is worked out from it, and has no summaries."
        : "The bill with contextfold is the provider's usage. The other is worked out from it, and misses the cache only where ours did without a compaction. So what our cache markers save is not counted.",
      "Prices are list prices, with cache writes for five minutes. A model without one is priced as a usual one. The chart has the requests of all conversations, in order.",
      ...(this.unbilled > 0
        ? [`${counted(this.unbilled, "request")} told no usage, and are not in the bill.`]
        : []),
    ];
    return renderPage({ title: "contextfold proxy", notes, bill: this, tables: {}, refreshSeconds });
  }

  /** No event holds a record, since events are meant to be logged. */
  watching(store: Store): Store {
    const put: Store["put"] = (checkpoint, call) => {
      this.addRecord(checkpoint.layout.record);
      return store.put(checkpoint, call);
    };
    return { ...store, put };
  }

  #addRequest({ model = "", historyTokens, tokens, compacted, usage }: RequestRecord): void {
    this.#latestModel = model;
    const { costOf } = pricesOf(model);
    const point = { historyTokens, tokens, compacted };
    const billed = costOf(usage ?? {});
    let other = billed;
    if (!usage) this.unbilled++;
    else if (tokens !== historyTokens) {
      const size = usage.inputTokens * (this.#isObserving ? tokens / historyTokens : historyTokens / tokens);
      const fresh = usage.inputTokens - usage.cacheReadTokens;
      // The other request would have added as much to its cache. In doubt, the one without contextfold is given the hit.
      const afterCompaction = this.#isObserving ? 0 : size;
      const cached = compacted ? afterCompaction : usage.cacheReadTokens && size - fresh;
      const usesCache = usage.cacheReadTokens + usage.cacheWriteTokens > 0;
      const { outputTokens } = usage;
      other = costOf(
        usesCache ? cachedUsage(size, cached, outputTokens) : { inputTokens: size, outputTokens },
      );
    }
    this.add(point, this.#isObserving ? { with: other, without: billed } : { with: billed, without: other });
  }
}
