export { openArchive } from "./browse/open-archive.ts";
export type {
  Archive,
  ArchivedCompaction,
  ArchivedConversation,
  LoadedConversation,
} from "./browse/types.ts";
export { fileStore } from "./file-store.ts";
export type { ArchiveOptions, FileStoreOptions } from "./options.ts";
