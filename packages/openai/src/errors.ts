import type { ErrorClass, ErrorPattern } from "@contextfold/core";
import { classifyError as classify } from "@contextfold/core/adapter";

const PATTERNS: readonly ErrorPattern[] = [
  { kind: "invalid-history", refused: "native", pattern: /encrypted content for item cmp_/i },
  {
    kind: "invalid-history",
    refused: "reasoning",
    pattern: /invalid_encrypted_content|without its required 'reasoning' item/,
  },
  {
    kind: "chain-lost",
    pattern: /previous_response_not_found|previous response (?:with id|cannot be used)/i,
  },
  {
    kind: "chain-lost",
    pattern: /(?:unsupported parameter|does not support)\W+previous_response_id|items are not persisted/i,
  },
];

export function classifyError(error: unknown): ErrorClass {
  return classify(error, PATTERNS);
}
