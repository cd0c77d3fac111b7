import { getSystemErrorMap } from "node:util";
import { CompactionError, isCompactionError } from "@contextfold/core";
import { asString, valueAt } from "@contextfold/core/adapter";

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes(asString(valueAt(error, "code")) ?? "");
}

/** A handler for `catch` that turns these system errors into `undefined`. */
export function ignoring(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!hasCode(error, ...codes)) throw error;
  };
}

export function failure(message: string, cause?: unknown): CompactionError {
  return new CompactionError("store-failed", message, cause === undefined ? {} : { cause });
}

/** Says what failed and why. Node's own message is left out: its path holds a key or a conversation's name. */
export function explain(what: string, error: unknown): CompactionError {
  if (isCompactionError(error) && error instanceof Error) return error as CompactionError;
  const code = asString(valueAt(error, "code"));
  const reason =
    code === "ENOTDIR"
      ? "part of the path is not a folder"
      : getSystemErrorMap().get(Number(valueAt(error, "errno")))?.[1];
  const cause = reason ? `${reason} (${code})` : (code ?? asString(valueAt(error, "name")));
  return failure(`${what}: ${cause}.`, error);
}
