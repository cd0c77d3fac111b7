import type { ErrorClass, ErrorPattern } from "@contextfold/core";
import { classifyError as classify } from "@contextfold/core/adapter";

const PATTERNS: readonly ErrorPattern[] = [
  {
    kind: "invalid-history",
    refused: "reasoning",
    pattern:
      /(?:corrupted|invalid|missing a|missing)[ _]thought[ _]signature|thought signature is not valid/i,
  },
  { kind: "invalid-history", pattern: /requests ending with a model turn/i },
  { kind: "chain-lost", pattern: /previous[ _]interaction.{0,200}(?:not found|expired|retention)/i },
];

export function classifyError(error: unknown): ErrorClass {
  return classify(error, PATTERNS);
}
