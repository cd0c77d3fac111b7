import { valueAt } from "@contextfold/core/adapter";

/** The SDK drops an error that comes with status 200. This maps the SDK's reply to that error. */
export const droppedErrors: WeakMap<object, unknown> = new WeakMap();

/** An error that a gateway sent with status 200, or a reply that ended because a signature was missing. */
export function failure(reply: unknown): unknown {
  const candidates = valueAt(reply, "candidates");
  const ending = valueAt(Array.isArray(candidates) ? candidates[0] : undefined, "finishReason");
  if (ending === "MISSING_THOUGHT_SIGNATURE") return { code: ending };
  return valueAt(reply, "error") || droppedErrors.get(Object(reply));
}
