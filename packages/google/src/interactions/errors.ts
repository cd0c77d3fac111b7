import { valueAt } from "@contextfold/core/adapter";

/** An error event, an error that a gateway sent with status 200, or the errors of a failed interaction. */
export function failure(reply: unknown): unknown {
  const errors = valueAt(reply, "status") === "failed" ? valueAt(reply, "errors") : undefined;
  return valueAt(reply, "error") || (Array.isArray(errors) && errors.length > 0 ? { errors } : undefined);
}
