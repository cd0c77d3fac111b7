export { compact, recall, withCompaction } from "./client.ts";
export type { AnthropicClient } from "./connection.ts";
export type { AnthropicMessage, AnthropicRequest } from "./format.ts";
export { anthropic } from "./provider.ts";
export { recallTool } from "./recall.ts";
export type { Message as AnthropicMessageParam, Params as AnthropicParams } from "./sdk-types.ts";
