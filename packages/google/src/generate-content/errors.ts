import { valueAt } from "@contextfold/core/adapter";

/** The errors that came with status 200, by the reply that the SDK made of them without the error. */
export const droppedErrors: WeakMap<object, unknown> = new WeakMap();

/** An error that a gateway sent with status 200, or a reply that ended for want of a signature. */
export function failure(reply: unknown): unknown {
  const candidates = valueAt(reply, "candidates");
  const ending = valueAt(Array.isArray(candidates) ? candidates[0] : undefined, "finishReason");
  if (ending === "MISSING_THOUGHT_SIGNATURE") return { code: ending };
  return valueAt(reply, "error") || droppedErrors.get(Object(reply));
}
