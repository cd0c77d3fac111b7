import type { LLM } from "@lmstudio/sdk";

/** A model handle of the SDK. Whatever it lacks is done without. */
export type LmStudioModel = Partial<
  Pick<LLM, "modelKey" | "respond" | "applyPromptTemplate" | "countTokens" | "getContextLength">
>;

/** Under any other policy, the server drops messages without saying so. */
export const STOP_AT_LIMIT = { contextOverflowPolicy: "stopAtLimit" } as const;

/** The handle behind each wrapped one. A summary must not be compacted in its turn. */
export const plainHandles: WeakMap<object, object> = new WeakMap();

export function unwrapped<Model extends object>(model: Model): Model {
  return (plainHandles.get(model) as Model | undefined) ?? model;
}
