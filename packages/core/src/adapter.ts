// The entry for writing a provider or a store. Applications need only the main entry.

export {
  bindingHeaders,
  carriedHeaders,
  compactorsByAccount,
  originOf,
  sharedOptions,
} from "./adapter/accounts.ts";
export { expectItem } from "./adapter/foreign-items.ts";
export {
  billedUsage,
  editList,
  expectRecord,
  expectRecords,
  inputText,
  joinRuns,
  opaquePart,
  resultContent,
  textsOf,
  usageOf,
} from "./adapter/formats.ts";
export { eventsOf } from "./adapter/sdk-internals.ts";
export { servedWindow } from "./adapter/served-window.ts";
export {
  type AccountOptions,
  compactorOf,
  markWrapped,
  unwrapped,
  withCopiedLists,
  wrapClient,
} from "./adapter/wrap-client.ts";
export { classifyError } from "./classify/classify.ts";
export { recallDefinition } from "./history/recall-tool.ts";
export { modelFacts } from "./models/facts.ts";
export { callForSummary, type SummaryCall } from "./summarize/call.ts";
export { carriedFields } from "./summarize/fields.ts";
export type { SummaryCollector } from "./summarize/reply.ts";
export { estimateTokens } from "./tokens/estimate.ts";
export { type ImageSize, type MediaPrices, mediaPart, shrink, squaresIn } from "./tokens/media.ts";
export type { Envelope, Format, PartEdits } from "./types/format.ts";
export type { CallPart, Description, Media, Part, ResultPart, Role } from "./types/parts.ts";
export type {
  BilledUsage,
  Chaining,
  Limits,
  NativeCompaction,
  StreamReader,
  Usage,
} from "./types/provider.ts";
export type { ModelSummaryRequest } from "./types/summarizer.ts";
export { abortable } from "./util/abort.ts";
export { fingerprint } from "./util/hash.ts";
export { checkOptions, invalidOption, rules } from "./util/options.ts";
export { asCount, asString, isRecord, parseStructure, pick, recordsIn, valueAt } from "./util/values.ts";
