import type { ErrorClass, ErrorPattern } from "@contextfold/core";
import { classifyError as classify, valueAt } from "@contextfold/core/adapter";

const WINDOW_REACHED = "model_context_window_exceeded";

const PATTERNS: readonly ErrorPattern[] = [
  // Anthropic's stop reason: "model_context_window_exceeded"
  { kind: "overflow", pattern: new RegExp(WINDOW_REACHED) },
  {
    kind: "invalid-history",
    refused: "reasoning",
    // Anthropic: "Invalid `signature` in `thinking` block"
    pattern:
      /invalid `?(?:signature|data)`? in `?(?:redacted_)?thinking|thinking`? blocks .{0,60}cannot be modified/i,
  },
  {
    kind: "invalid-history",
    refused: "native",
    // Anthropic: "messages.67.content.0.compaction.content: content can't be empty"
    pattern:
      /compaction_(?:block_\w+|\w+_mismatch|signature_invalid)|\.compaction\.\w+:|(?:tag|type) ['`]compaction['`]|anthropic-beta: compact/,
  },
  {
    kind: "invalid-history",
    // Anthropic: "text content blocks must be non-empty"
    pattern: /role 'system' must|text content blocks must|must have a single result/,
  },
  // Anthropic's error code: "thread_not_found"
  { kind: "chain-lost", pattern: /thread_(?:not_found|already_continued|continue_in_flight)/ },
];

export function classifyError(error: unknown): ErrorClass {
  return classify(error, PATTERNS);
}

/** A reply that the window cut short, or an error that a gateway sent with status 200. */
export function failure(reply: unknown): unknown {
  if (valueAt(reply, "stop_reason") === WINDOW_REACHED) return { code: WINDOW_REACHED };
  return valueAt(reply, "error") ? reply : undefined;
}
