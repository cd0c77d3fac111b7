import {
  type ClientOptions,
  type Compaction,
  type CompactionEvent,
  type CompactOptions,
  createCompactor,
  type Report,
} from "@contextfold/core";
import type { Driver } from "../drivers/driver.ts";

export interface CallOptions {
  stream?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

/** A client, with or without the adapter in front of it. */
export interface Session {
  call(request: unknown, options: CallOptions): PromiseLike<unknown>;
  compact(request: unknown, options: CompactOptions): Promise<{ report: Report }>;
  predict(request: unknown): Promise<number>;
  /** Every compaction that changed the view, and the code of every warning. */
  compactions: Compaction[];
  warnings: string[];
}

export function callDirectly(driver: Driver, client: unknown): Session["call"] {
  return (request, { stream = false, signal }) =>
    driver.call(client, request, { stream, ...(signal && { signal }) });
}

export function openSession(
  driver: Driver,
  client: unknown,
  given: ClientOptions<unknown, unknown>,
): Session {
  const compactions: Compaction[] = [];
  const warnings: string[] = [];
  let onStart: ((tokens: number) => void) | undefined;
  const onEvent = (event: CompactionEvent): void => {
    if (event.type === "start") onStart?.(event.tokens);
    if (event.type === "warning") warnings.push(event.code);
    if (event.type === "end" && event.report.compacted && event.report.compaction)
      compactions.push(event.report.compaction);
  };
  const { call, compact } = adapt(driver, client, { ...given, onEvent });

  // A wrapped client shows its prediction only when a compaction starts, so one is started and stopped at once.
  const predict = async (request: unknown): Promise<number> => {
    const controller = new AbortController();
    let predicted: number | undefined;
    onStart = (tokens) => {
      predicted = tokens;
      controller.abort();
    };
    try {
      return (await compact(request, { signal: controller.signal })).report.tokens;
    } catch (error) {
      if (predicted === undefined) throw error;
      return predicted;
    } finally {
      onStart = undefined;
    }
  };
  return { call, compact, predict, compactions, warnings };
}

function adapt(
  driver: Driver,
  client: unknown,
  options: ClientOptions<unknown, unknown>,
): Pick<Session, "call" | "compact"> {
  const { wrapper } = driver;
  if (wrapper) {
    const wrapped = wrapper.withCompaction(client, options);
    return {
      call: callDirectly(driver, wrapped),
      compact: (request, how) => wrapper.compact(wrapped, request, how),
    };
  }
  const compactor = createCompactor({ ...options, provider: driver.provider(client) });
  return {
    call: (request, { stream = false, signal }) =>
      compactor.send(request, (view, extra) => driver.call(client, view, { ...extra, stream }), { signal }),
    compact: compactor.compact,
  };
}
