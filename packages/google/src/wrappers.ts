import { CompactionError } from "@contextfold/core";
import type { GoogleGenAI } from "@google/genai";
import type { Compactors } from "./compactors.ts";
import type { ContentParams, InteractionParams } from "./sdk-types.ts";

interface Wrapper {
  plain: GoogleGenAI;
  contents: Compactors<ContentParams>;
  interactions: Compactors<InteractionParams>;
}

/** What is behind each wrapped client. */
export const wrappers: WeakMap<GoogleGenAI, Wrapper> = new WeakMap();

/** The client behind a wrapped one, or the client itself. A summary must not be compacted in its turn. */
export function unwrapped(client: GoogleGenAI): GoogleGenAI {
  return wrappers.get(client)?.plain ?? client;
}

/** Some seams are private to the SDK, and a client without one would send whole histories without a word. */
export function expectMethods(owner: unknown, label: string, names: readonly string[]): void {
  const missing = names.find((name) => typeof Reflect.get(Object(owner), name) !== "function");
  if (missing === undefined) return;
  throw new CompactionError(
    "invalid-option",
    `withCompaction() cannot hook into this client, which has no ${label}.${missing}(). It takes a client of "@google/genai", in a version within the adapter's peer range.`,
  );
}
