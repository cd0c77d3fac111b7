export type { ChatMessage, ChatRequest } from "./chat/format.ts";
export { openaiChat, openaiResponses } from "./provider.ts";
export type { ResponsesItem, ResponsesRequest } from "./responses/format.ts";
