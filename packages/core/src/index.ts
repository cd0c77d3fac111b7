export { backgroundWork } from "./background/queue.ts";
export { type MemoryStoreOptions, memoryStore } from "./checkpoint/memory-store.ts";
export { createCompactor } from "./compactor.ts";
export type { Checkpoint } from "./types/checkpoint.ts";
export type {
  BrokenPair,
  CallOptions,
  CompactOptions,
  Compactor,
  InspectedItem,
  Inspection,
  Prepared,
} from "./types/compactor.ts";
export {
  CompactionError,
  type CompactionErrorCode,
  findCompactionError,
  isCompactionError,
} from "./types/errors.ts";
export type {
  Author,
  BackgroundWork,
  CacheOptions,
  ClientOptions,
  CompactorOptions,
  Notes,
  PruneOptions,
  Rank,
  RankRequest,
  RequestOptions,
  StrategyName,
  SummarizerOptions,
  SummaryOptions,
} from "./types/options.ts";
export type {
  BilledUsage,
  Counter,
  ErrorClass,
  ErrorKind,
  ErrorPattern,
  Provider,
} from "./types/provider.ts";
export type {
  Compaction,
  CompactionEvent,
  Report,
  RequestRecord,
  Warning,
  WarningCode,
} from "./types/report.ts";
export type { Conversation, Store, StoreCall } from "./types/store.ts";
export type { HeadRound, Replacement, Strategy, StrategyInput, Trigger } from "./types/strategy.ts";
export type { Summarize, SummaryReply, SummaryRequest } from "./types/summarizer.ts";
