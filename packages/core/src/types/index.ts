// Everything that the folders share as types. Each file holds one contract.

export type * from "./checkpoint.ts";
export type * from "./compactor.ts";
export type * from "./format.ts";
export type * from "./options.ts";
export type * from "./parts.ts";
export type * from "./provider.ts";
export type * from "./report.ts";
export type * from "./settings.ts";
export type * from "./store.ts";
export type * from "./strategy.ts";
export type * from "./summarizer.ts";
