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
  /** The size that was expected of each request, once it has ended. */
  predictions: number[];
  /** Every compaction that changed the view, and the code of every warning. */
  compactions: Compaction[];
  warnings: string[];
}

export function callDirectly(driver: Driver, client: unknown): Session["call"] {
  return (request, { stream = false, signal }) =>
    driver.call(client, request, { stream, ...(signal && { signal }) });
}

export type Connect = (options: ClientOptions<unknown, unknown>) => Pick<Session, "call" | "compact">;

export function openSession(connect: Connect, given: ClientOptions<unknown, unknown>): Session {
  const compactions: Compaction[] = [];
  const warnings: string[] = [];
  const predictions: number[] = [];
  const onEvent = (event: CompactionEvent): void => {
    if (event.type === "request") predictions.push(event.tokens);
    if (event.type === "warning") warnings.push(event.code);
    if (event.type === "end" && event.report.compacted && event.report.compaction)
      compactions.push(event.report.compaction);
  };
  return { ...connect({ ...given, onEvent }), predictions, compactions, warnings };
}

export function adapt(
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
