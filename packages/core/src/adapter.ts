// For writing a provider or a store. Applications need only the main entry.

export { classifyError } from "./classify/classify.ts";
export { compactorsByAccount, originOf, sharedOptions } from "./connect/accounts.ts";
export { withCopiedLists } from "./connect/copied-lists.ts";
export { bindingHeaders } from "./connect/headers.ts";
export { servedWindow } from "./connect/served-window.ts";
export { type AccountOptions, wrapClient } from "./connect/wrap-client.ts";
export { compactorOf, markWrapped, unwrapped } from "./connect/wrappers.ts";
export type { Chaining } from "./contracts/chain.ts";
export type { Envelope, Format, PartEdits } from "./contracts/format.ts";
export type { NativeCompaction } from "./contracts/native.ts";
export type { CallPart, Description, Media, Part, ResultPart, Role } from "./contracts/parts.ts";
export type { Limits, StreamReader, Usage } from "./contracts/provider.ts";
export type { ModelSummaryRequest } from "./contracts/summarizer.ts";
export { estimateTokens } from "./measure/estimate.ts";
export { type ImageSize, shrink, squaresIn } from "./media/image-size.ts";
export { type MediaPrices, mediaPart } from "./media/media.ts";
export { recallDefinition } from "./recall/definition.ts";
export { checkOptions, invalidOption, rules } from "./support/checks.ts";
export {
  editList,
  expectRecord,
  expectRecords,
  inputText,
  joinRuns,
  opaquePart,
  resultContent,
  textsOf,
} from "./support/formats.ts";
export { asCount, asString, isRecord, parseStructure, pick, valueAt } from "./support/values.ts";
