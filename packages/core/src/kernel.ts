import { Forecasts } from "./background/forecasts.ts";
import { Progress } from "./background/progress.ts";
import { Chains } from "./chain/chains.ts";
import { memoryStore } from "./checkpoint/memory-store.ts";
import type { Provider } from "./contracts/provider.ts";
import type { Store } from "./contracts/store.ts";
import { Meter } from "./measure/meter.ts";
import { Models } from "./measure/models.ts";
import type { CompactorOptions } from "./options.ts";
import { Reader } from "./read/reader.ts";
import type { CompactionEvent } from "./report.ts";
import { Guards } from "./run/guards.ts";
import type { Attempt } from "./run/job.ts";
import { Refusals } from "./send/refusals.ts";
import { resolveSettings, type Settings } from "./settings.ts";
import { Lru, MEBIBYTE } from "./support/lru.ts";
import { SingleFlight } from "./support/single-flight.ts";

/** What one compactor shares between its calls. All of it is bounded, and losing any of it loses no data. */
export interface Kernel<Request, Item> {
  provider: Provider<Request, Item>;
  settings: Settings<Request, Item>;
  store: Store;
  readerFor(tariff: string | undefined): Reader<Item>;
  meter: Meter<Request, Item>;
  models: Models;
  guards: Guards;
  refusals: Refusals;
  chains: Chains;
  compactions: SingleFlight<Attempt>;
  summaries: SingleFlight<string>;
  /** Summaries that the store would not take, so that a full disk does not make every retry pay again. */
  unstored: Lru<string>;
  forecasts: Forecasts;
  progress: Progress;
  nextEventId(): number;
  emit(event: CompactionEvent): void;
}

export function createKernel<Request, Item>(options: CompactorOptions<Request, Item>): Kernel<Request, Item> {
  // An older Node would otherwise fail on some missing function, in the middle of a request.
  if (!process.getBuiltinModule || !Promise.withResolvers)
    throw new Error(`contextfold needs Node 22.3 or newer, and this is ${process.version}.`);
  const settings = resolveSettings(options);
  const { provider } = options;
  const models = new Models();
  const readers = new Map<string | undefined, Reader<Item>>();
  let lastEventId = 0;
  return {
    provider,
    settings,
    models,
    store: options.store ?? memoryStore(),
    readerFor(tariff) {
      const reader = readers.get(tariff) ?? new Reader(provider.format, tariff);
      readers.set(tariff, reader);
      return reader;
    },
    meter: new Meter(provider.format, models, settings.counter),
    guards: new Guards(),
    refusals: new Refusals(),
    chains: new Chains(),
    compactions: new SingleFlight(),
    summaries: new SingleFlight(),
    unstored: new Lru(2 * MEBIBYTE),
    forecasts: new Forecasts(),
    progress: new Progress(),
    nextEventId: () => ++lastEventId,
    emit(event) {
      try {
        // An async listener's failure would otherwise surface as an unhandled rejection.
        Promise.resolve(settings.onEvent?.(event)).catch(() => {});
      } catch {
        // A listener only watches: its faults must not fail the request.
      }
    },
  };
}
