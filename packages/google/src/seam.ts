import { CompactionError } from "@contextfold/core";

/** Some seams are private to the SDK, and a client without one would send whole histories without a word. */
export function expectMethods(owner: unknown, label: string, names: readonly string[]): void {
  const missing = names.find((name) => typeof Reflect.get(Object(owner), name) !== "function");
  if (missing === undefined) return;
  throw new CompactionError(
    "invalid-option",
    `withCompaction() cannot hook into this client, which has no ${label}.${missing}(). It takes a client of "@google/genai", in a version within the adapter's peer range.`,
  );
}
