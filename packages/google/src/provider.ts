import type { Provider } from "@contextfold/core";
import { classifyError } from "./errors.ts";
import { format, type GeminiContent, type GeminiRequest } from "./format.ts";
import { limits } from "./limits.ts";
import { usage } from "./usage.ts";

/** The generateContent API. */
export function gemini(): Provider<GeminiRequest, GeminiContent> {
  return { format, classifyError, limits, usage };
}
