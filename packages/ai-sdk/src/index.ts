export { type CompactRequest, compact } from "./compact.ts";
export { compactionMiddleware } from "./middleware.ts";
export type { MiddlewareOptions } from "./options.ts";
export { aiSdk } from "./provider.ts";
export { recallTool } from "./recall.ts";
export type { Message as AiSdkMessage, Params as AiSdkParams } from "./sdk-types.ts";
