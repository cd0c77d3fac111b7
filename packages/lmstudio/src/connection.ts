import type { LLM } from "@lmstudio/sdk";

/** A model handle of the SDK. If it lacks a method, the adapter does without that feature. */
export type LmStudioModel = Partial<
  Pick<LLM, "modelKey" | "respond" | "applyPromptTemplate" | "countTokens" | "getContextLength">
>;

/** Under any other policy, the server drops messages without saying so. */
export const STOP_AT_LIMIT = { contextOverflowPolicy: "stopAtLimit" } as const;
