import { CompactionError, type Provider } from "@contextfold/core";
import { asString, isRecord, unwrapped } from "@contextfold/core/adapter";
import type { LmStudioModel } from "./connection.ts";
import { counter } from "./counter.ts";
import { classifyError, failure } from "./errors.ts";
import { formatFor, type LmStudioRequest } from "./format.ts";
import { askLimits } from "./limits.ts";
import type { LmStudioMessage } from "./spelling.ts";
import { summarize } from "./summarizer.ts";
import { billed, usage } from "./usage.ts";

/** The chats of one LM Studio model. Without one it works offline: estimated sizes, no window, no summarizer. */
export function lmstudio(model: LmStudioModel = {}): Provider<LmStudioRequest, LmStudioMessage> {
  if (!isRecord(model as unknown) || "then" in model || "llm" in model) {
    throw new CompactionError(
      "invalid-option",
      "lmstudio() takes a model handle, such as the one from `await client.llm.model()`.",
    );
  }
  const handle = unwrapped(model);
  const respond = handle.respond?.bind(handle);
  const exact = counter(handle);
  return {
    // The name labels cached summaries. A dynamic handle has none.
    format: formatFor(asString(handle.modelKey) ?? "lmstudio"),
    classifyError,
    failure,
    usage,
    billed,
    limits: () => askLimits(handle),
    ...(exact && { counter: exact }),
    ...(respond && { summarize: (request) => summarize(respond, request) }),
  };
}
