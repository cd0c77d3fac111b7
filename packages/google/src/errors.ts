import type { ErrorClass, ErrorPattern } from "@contextfold/core";
import { classifyError as classify } from "@contextfold/core/adapter";

const PATTERNS: readonly ErrorPattern[] = [
  {
    kind: "invalid-history",
    refused: "reasoning",
    pattern: /(?:corrupted|invalid|missing a) thought[ _]signature|thought signature is not valid/i,
  },
  { kind: "invalid-history", pattern: /requests ending with a model turn/i },
];

export function classifyError(error: unknown): ErrorClass {
  return classify(error, PATTERNS);
}
