import type { LLM } from "@lmstudio/sdk";

/** A model handle of the SDK. Whatever it lacks is done without. */
export type LmStudioModel = Partial<
  Pick<LLM, "modelKey" | "respond" | "applyPromptTemplate" | "countTokens" | "getContextLength">
>;

/** Under any other policy, the server drops messages without saying so. */
export const STOP_AT_LIMIT = { contextOverflowPolicy: "stopAtLimit" } as const;
