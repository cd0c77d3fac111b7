import type { ErrorClass, ErrorPattern } from "@contextfold/core";
import { classifyError as classify, valueAt } from "@contextfold/core/adapter";

const PATTERNS: readonly ErrorPattern[] = [
  {
    kind: "invalid-history",
    refused: "repeated-role",
    // DeepSeek: "deepseek-reasoner does not support successive user or assistant messages"
    pattern:
      /roles? (?:must|should) alternate|(?:must|should) alternate (?:between|with)|successive user or assistant/i,
  },
  // OpenAI: "The encrypted content for item cmp_1 could not be verified"
  { kind: "invalid-history", refused: "native", pattern: /encrypted content for item cmp_/i },
  {
    kind: "invalid-history",
    refused: "reasoning",
    // OpenAI: "was provided without its required 'reasoning' item"
    pattern: /invalid_encrypted_content|without its required 'reasoning' item/,
  },
];

export function classifyError(error: unknown): ErrorClass {
  return classify(error, PATTERNS);
}

/** A failed response, or an error that a compatible server sent with status 200. */
export function failure(reply: unknown): unknown {
  const choices = valueAt(reply, "choices");
  const choice: unknown = Array.isArray(choices) ? choices[0] : undefined;
  const ending = valueAt(choice, "finish_reason");
  if (ending === "model_context_window_exceeded") return { code: ending };
  return (
    valueAt(reply, "error") ||
    valueAt(choice, "error") ||
    (valueAt(reply, "object") === "error" ? reply : undefined)
  );
}
