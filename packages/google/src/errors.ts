import type { ErrorClass, ErrorPattern } from "@contextfold/core";
import { classifyError as classify } from "@contextfold/core/adapter";

const PATTERNS: readonly ErrorPattern[] = [
  {
    kind: "invalid-history",
    refused: "reasoning",
    // Gemini: "Function call is missing a thought_signature in functionCall parts"
    pattern:
      /(?:corrupted|invalid|missing a|missing)[ _]thought[ _]signature|thought signature is not valid/i,
  },
  // Gemini: "Requests ending with a model turn are not supported"
  { kind: "invalid-history", pattern: /requests ending with a model turn/i },
  // No real message is known. This generalizes OpenAI's message for a lost response.
  { kind: "chain-lost", pattern: /previous[ _]interaction.{0,200}(?:not found|expired|retention)/i },
];

export function classifyError(error: unknown): ErrorClass {
  return classify(error, PATTERNS);
}
