import type { ErrorClass, ErrorPattern } from "@contextfold/core";
import { classifyError as classify, valueAt } from "@contextfold/core/adapter";

/** Finish reasons that mean a refusal, although the call succeeded. */
const REFUSALS = ["model_context_window_exceeded", "MISSING_THOUGHT_SIGNATURE"];

const REFUSED_REASONING = [
  /invalid `?(?:signature|data)`? in `?(?:redacted_)?thinking|thinking`? blocks .{0,60}cannot be modified/i,
  /invalid_encrypted_content|without its required 'reasoning' item/,
  // Stored items expire, and another account never had them. Without their ids, messages are sent as text.
  /item with id '(?:rs|msg)_\w+' not found/i,
  /(?:corrupted|invalid|missing a|missing)[ _]thought[ _]signature|thought signature is not valid/i,
];

const PATTERNS: readonly ErrorPattern[] = [
  { kind: "overflow", pattern: /model_context_window_exceeded/ },
  {
    kind: "invalid-history",
    refused: "repeated-role",
    pattern:
      /roles? (?:must|should) alternate|(?:must|should) alternate (?:between|with)|successive user or assistant/i,
  },
  {
    kind: "invalid-history",
    refused: "native",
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
