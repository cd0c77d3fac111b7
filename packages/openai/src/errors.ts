import type { ErrorClass, ErrorPattern } from "@contextfold/core";
import { classifyError as classify } from "@contextfold/core/adapter";

const PATTERNS: readonly ErrorPattern[] = [
  { kind: "invalid-history", refused: "native", pattern: /encrypted content for item cmp_/i },
  {
    kind: "invalid-history",
    refused: "reasoning",
    pattern: /invalid_encrypted_content|without its required 'reasoning' item/,
  },
];

export function classifyError(error: unknown): ErrorClass {
  return classify(error, PATTERNS);
}
