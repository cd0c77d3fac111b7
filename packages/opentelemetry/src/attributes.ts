// The GenAI conventions have names for model calls but none for compactions, which get ours.

import type { BilledUsage } from "@contextfold/core";
import type { Attributes } from "@opentelemetry/api";

/** By the name of a format. A compatible server counts as the provider whose API it speaks. */
const APIS: Readonly<Record<string, [provider: string, operation: string]>> = {
  anthropic: ["anthropic", "chat"],
  "openai-chat": ["openai", "chat"],
  "openai-responses": ["openai", "chat"],
  gemini: ["gcp.gemini", "generate_content"],
  "gemini-interactions": ["gcp.gemini", "generate_content"],
};

export const OPERATION = "gen_ai.operation.name";

/** These have few values, so they suit metrics too. */
export function callAttributes(model: string | undefined, format?: string): Attributes {
  const [provider, operation] = APIS[format ?? ""] ?? [format, "chat"];
  return defined({ [OPERATION]: operation, "gen_ai.provider.name": provider, "gen_ai.request.model": model });
}

export function usageAttributes(usage: Partial<BilledUsage> | undefined): Attributes {
  return defined({
    "gen_ai.usage.input_tokens": usage?.inputTokens,
    "gen_ai.usage.output_tokens": usage?.outputTokens,
    "gen_ai.usage.cache_read.input_tokens": usage?.cacheReadTokens,
    "gen_ai.usage.cache_creation.input_tokens": usage?.cacheWriteTokens,
  });
}

export function defined(attributes: Attributes): Attributes {
  return Object.fromEntries(Object.entries(attributes).filter(([, value]) => value !== undefined));
}
