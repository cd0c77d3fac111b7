export { fileStore } from "./file-store.ts";
export type { ArchiveOptions, FileStoreOptions } from "./options.ts";
