export type { ChatRequest } from "./chat/format.ts";
export type { ChatMessage } from "./chat/parts.ts";
export { openaiChat } from "./chat/provider.ts";
export { compact, recall, withCompaction } from "./client.ts";
export type { OpenAIClient } from "./connection.ts";
export { recallTool } from "./recall.ts";
export type { ResponsesItem, ResponsesRequest } from "./responses/format.ts";
export { openaiResponses } from "./responses/provider.ts";
