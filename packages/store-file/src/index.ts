export { openArchive } from "./browse/open-archive.ts";
export type {
  Archive,
  ArchivedConversation,
  LoadedConversation,
} from "./browse/types.ts";
export { fileStore } from "./file-store.ts";
export type { FileStoreOptions } from "./options.ts";
