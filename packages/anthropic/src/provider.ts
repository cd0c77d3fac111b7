import type { Provider } from "@contextfold/core";
import { classifyError } from "./errors.ts";
import { type AnthropicMessage, type AnthropicRequest, format } from "./format.ts";
import { limits } from "./limits.ts";
import { usage } from "./usage.ts";

/** The Messages API. */
export function anthropic(): Provider<AnthropicRequest, AnthropicMessage> {
  return { format, classifyError, limits, usage };
}
