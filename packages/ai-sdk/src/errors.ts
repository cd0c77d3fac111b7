import type { ErrorClass, ErrorPattern } from "@contextfold/core";
import { classifyError as classify, valueAt } from "@contextfold/core/adapter";

/** Finish reasons that mean a refusal, although the call succeeded. */
const REFUSALS = ["model_context_window_exceeded", "MISSING_THOUGHT_SIGNATURE"];

const REFUSED_REASONING = [
  // Anthropic: "Invalid `signature` in `thinking` block"
  /invalid `?(?:signature|data)`? in `?(?:redacted_)?thinking|thinking`? blocks .{0,60}cannot be modified/i,
  // OpenAI: "was provided without its required 'reasoning' item"
  /invalid_encrypted_content|without its required 'reasoning' item/,
  // Stored items expire, and another account never had them. Without their ids, messages are sent as text.
  // OpenAI: "Item with id 'rs_1' not found"
  /item with id '(?:rs|msg)_\w+' not found/i,
  // Gemini: "Function call is missing a thought_signature in functionCall parts"
  /(?:corrupted|invalid|missing a|missing)[ _]thought[ _]signature|thought signature is not valid/i,
];

const PATTERNS: readonly ErrorPattern[] = [
  // Anthropic's stop reason: "model_context_window_exceeded"
  { kind: "overflow", pattern: /model_context_window_exceeded/ },
  {
    kind: "invalid-history",
    refused: "repeated-role",
    // DeepSeek: "deepseek-reasoner does not support successive user or assistant messages"
    pattern:
      /roles? (?:must|should) alternate|(?:must|should) alternate (?:between|with)|successive user or assistant/i,
  },
  {
    kind: "invalid-history",
    refused: "native",
    // OpenAI: "The encrypted content for item cmp_1 could not be verified"
    pattern: /encrypted content for item cmp_|compaction_(?:block_\w+|\w+_mismatch|signature_invalid)/i,
  },
  ...REFUSED_REASONING.map(
    (pattern): ErrorPattern => ({ kind: "invalid-history", refused: "reasoning", pattern }),
  ),
];

export function classifyError(error: unknown): ErrorClass {
  return classify(error, PATTERNS);
}

/** A stream's error part, or a reply that ended in a refusal. */
export function failure(reply: unknown): unknown {
  const code = REFUSALS.find((reason) => reason === valueAt(reply, "finishReason", "raw"));
  return valueAt(reply, "error") ?? (code && { code });
}
