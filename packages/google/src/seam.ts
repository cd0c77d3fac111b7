import { CompactionError } from "@contextfold/core";

/** The adapter hooks into private SDK methods. If one were missing, histories would silently go out uncompacted. */
export function expectMethods(owner: unknown, label: string, names: readonly string[]): void {
  const missing = names.find((name) => typeof Reflect.get(Object(owner), name) !== "function");
  if (missing === undefined) return;
  throw new CompactionError(
    "invalid-option",
    `withCompaction() cannot hook into this client, which has no ${label}.${missing}(). It takes a client of "@google/genai", in a version within the adapter's peer range.`,
  );
}
