import type { ErrorClass, ErrorPattern } from "@contextfold/core";
import { classifyError as classify } from "@contextfold/core/adapter";

const PATTERNS: readonly ErrorPattern[] = [
  {
    kind: "invalid-history",
    refused: "reasoning",
    pattern:
      /invalid `?(?:signature|data)`? in `?(?:redacted_)?thinking|thinking`? blocks .{0,60}cannot be modified/i,
  },
  {
    kind: "invalid-history",
    refused: "native",
    pattern: /compaction_(?:block_\w+|\w+_mismatch|signature_invalid)|\.compaction\.\w+:/,
  },
  {
    kind: "invalid-history",
    pattern: /role 'system' must|text content blocks must|must have a single result/,
  },
  { kind: "chain-lost", pattern: /thread_(?:not_found|already_continued|continue_in_flight)/ },
];

export function classifyError(error: unknown): ErrorClass {
  return classify(error, PATTERNS);
}
