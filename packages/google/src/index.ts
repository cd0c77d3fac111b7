export type { GeminiContent, GeminiRequest } from "./format.ts";
export { gemini } from "./provider.ts";
