export { type BackgroundWork, backgroundWork } from "./background/queue.ts";
export type { Checkpoint } from "./checkpoint/checkpoint.ts";
export { type MemoryStoreOptions, memoryStore } from "./checkpoint/memory-store.ts";
export {
  type CallOptions,
  type CompactOptions,
  type Compactor,
  createCompactor,
  type Prepared,
} from "./compactor.ts";
export type { Counter, ErrorClass, ErrorKind, ErrorPattern, Provider } from "./contracts/provider.ts";
export type { Conversation, Store, StoreCall } from "./contracts/store.ts";
export type { HeadRound, Replacement, Strategy, StrategyInput, Trigger } from "./contracts/strategy.ts";
export type { Summarize, SummaryReply, SummaryRequest } from "./contracts/summarizer.ts";
export {
  CompactionError,
  type CompactionErrorCode,
  findCompactionError,
  isCompactionError,
} from "./errors.ts";
export type { BrokenPair, InspectedItem, Inspection } from "./inspect.ts";
export type {
  ClientOptions,
  CompactorOptions,
  Notes,
  PruneOptions,
  StrategyName,
  SummarizerOptions,
  SummaryOptions,
} from "./options.ts";
export type { Compaction, CompactionEvent, Report, Warning, WarningCode } from "./report.ts";
export type { RequestOptions } from "./send/ready.ts";
