export { compact, recall, withCompaction } from "./client.ts";
export type { AnthropicMessage, AnthropicRequest } from "./format.ts";
export { anthropic } from "./provider.ts";
export { recallTool } from "./recall.ts";
