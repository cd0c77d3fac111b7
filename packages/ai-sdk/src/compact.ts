import { CompactionError, type CompactOptions, type Prepared } from "@contextfold/core";
import { invalidOption, pick } from "@contextfold/core/adapter";
import { generateText, type Prompt, type ToolSet, wrapLanguageModel } from "ai";
import { A_MODEL, isModel } from "./provider.ts";
import type { AnyModel, Params } from "./sdk-types.ts";

const MEMBERS = [
  "instructions",
  "system",
  "prompt",
  "messages",
  "allowSystemInMessages",
  "maxOutputTokens",
  "providerOptions",
  "headers",
  "toolsContext",
  "experimental_download",
] as const;

/** What `generateText` would be given. */
export type CompactRequest = Prompt &
  Pick<Params, "maxOutputTokens" | "providerOptions" | "headers"> & { tools?: ToolSet | undefined };

/** A manual compaction, passed to the middleware through a dummy `generateText` call. */
interface Order {
  options: CompactOptions;
  outcome?: Promise<Prepared<Params>>;
}

/** The key is the dummy call's signal. It is already aborted, so nothing is sent if the middleware is missing. */
export const orders: WeakMap<AbortSignal, Order> = new WeakMap();

/** Compacts now. The model's later calls with this history, or one that extends it, send the compacted view. */
export async function compact(
  model: AnyModel,
  request: CompactRequest,
  options: CompactOptions = {},
): Promise<Prepared<Params>> {
  if (!isModel(model)) throw invalidOption("model", model, A_MODEL);
  const order: Order = { options };
  const abortSignal = AbortSignal.abort();
  orders.set(abortSignal, order);

  // Checkpoints are keyed by the final prompt, so the SDK and any outer middleware must convert the messages first.
  let hasStarted = false;
  const transformParams = async ({ params }: { params: Params }): Promise<Params> => {
    hasStarted = true;
    return { ...params, abortSignal };
  };
  const tools = Object.entries(request?.tools ?? {}).map(([name, tool]) => [
    name,
    { ...tool, execute: undefined },
  ]);
  let cause: unknown;
  await generateText({
    ...(pick(request ?? {}, MEMBERS) as Prompt),
    tools: Object.fromEntries(tools) as ToolSet,
    model: wrapLanguageModel({ model, middleware: { transformParams } }),
    ...(options.signal && { abortSignal: options.signal }),
    maxRetries: 0,
    telemetry: { isEnabled: false },
  }).catch((error: unknown) => {
    if (!hasStarted) throw error;
    cause = error;
  });

  if (order.outcome) return order.outcome;
  throw new CompactionError(
    "invalid-option",
    "compact() takes a model wrapped with compactionMiddleware().",
    { cause },
  );
}
