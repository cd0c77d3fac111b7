// For writing a provider. Applications need only the main entry.
export type { Envelope, Format, PartEdits } from "./contracts/format.ts";
export type { CallPart, Description, Media, Part, ResultPart, Role } from "./contracts/parts.ts";
export type { Limits, NativeCompaction, NativeOutput, Usage } from "./contracts/provider.ts";
export { estimateTokens } from "./measure/estimate.ts";
export { classifyError } from "./send/classify.ts";
export {
  editList,
  expectRecord,
  expectRecords,
  inputText,
  joinRuns,
  mediaPart,
  opaquePart,
  resultContent,
} from "./support/formats.ts";
export { asCount, asString, isRecord, parseStructure, valueAt } from "./support/values.ts";
