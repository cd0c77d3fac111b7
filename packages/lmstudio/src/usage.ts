import { asCount, type BilledUsage, billedUsage, type Usage, valueAt } from "@contextfold/core/adapter";

export function usage(result: unknown): Usage | undefined {
  const inputTokens = asCount(valueAt(result, "stats", "promptTokensCount"));
  return inputTokens === undefined ? undefined : { inputTokens };
}

export function billed(result: unknown): BilledUsage | undefined {
  return billedUsage({ ...usage(result), outputTokens: valueAt(result, "stats", "predictedTokensCount") });
}
