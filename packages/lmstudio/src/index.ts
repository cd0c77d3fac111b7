export { compact, recall, withCompaction } from "./client.ts";
export type { LmStudioModel } from "./connection.ts";
export type { LmStudioRequest } from "./format.ts";
export { lmstudio } from "./provider.ts";
export { recallTool } from "./recall.ts";
export type { LmStudioMessage } from "./spelling.ts";
