export { compactingFetch } from "./fetch.ts";
export { createHandler, type Handler } from "./handler.ts";
export type { FetchOptions, HandlerOptions, ServerOptions } from "./options.ts";
export { type RunningProxy, startProxy } from "./server/server.ts";
