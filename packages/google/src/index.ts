export { compact, recall, withCompaction } from "./client.ts";
export type { GeminiContent, GeminiRequest } from "./generate-content/format.ts";
export { gemini } from "./generate-content/provider.ts";
export type { InteractionsRequest, InteractionsStep } from "./interactions/format.ts";
export { geminiInteractions } from "./interactions/provider.ts";
export { recallTool } from "./recall.ts";
export type { InteractionParams } from "./sdk-types.ts";
