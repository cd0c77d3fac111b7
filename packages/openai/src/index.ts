export type { ChatMessage, ChatRequest } from "./chat/format.ts";
export { openaiChat } from "./chat/provider.ts";
export { compact, withCompaction } from "./client.ts";
export type { ResponsesItem, ResponsesRequest } from "./responses/format.ts";
export { openaiResponses } from "./responses/provider.ts";
