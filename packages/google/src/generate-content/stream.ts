import { type StreamReader, valueAt } from "@contextfold/core/adapter";

export const stream: StreamReader = {
  isOpening: (chunk) => !valueAt(chunk, "candidates") && !valueAt(chunk, "promptFeedback"),

  // Some chunks carry usage without the counts.
  collect: (reply, chunk) => ({
    usageMetadata: valueAt(
      valueAt(chunk, "usageMetadata", "promptTokenCount") ? chunk : reply,
      "usageMetadata",
    ),
    candidates: valueAt(chunk, "candidates") ?? valueAt(reply, "candidates"),
    error: valueAt(chunk, "error") ?? valueAt(reply, "error"),
  }),
};
