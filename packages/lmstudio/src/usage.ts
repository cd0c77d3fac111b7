import { asCount, type Usage, valueAt } from "@contextfold/core/adapter";

export function usage(result: unknown): Usage | undefined {
  const inputTokens = asCount(valueAt(result, "stats", "promptTokensCount"));
  return inputTokens === undefined ? undefined : { inputTokens };
}
