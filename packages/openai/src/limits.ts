import type { Limits } from "@contextfold/core/adapter";

// The API does not tell a model's limits. The prompt is capped at the window less the largest possible reply.
const TABLE: readonly [RegExp, Limits][] = [
  [/^gpt-6\b/, { window: 1_050_000, maxInput: 922_000, maxOutput: 128_000 }],
  [/^gpt-5\b(?!.*chat)/, { window: 400_000, maxInput: 272_000, maxOutput: 128_000 }],
  [/^gpt-4\.1\b/, { window: 1_047_576, maxOutput: 32_768 }],
  [/^gpt-4o\b/, { window: 128_000, maxOutput: 16_384 }],
  [/^o[134]\b/, { window: 200_000, maxOutput: 100_000 }],
];

export function limits(model: string): Limits | undefined {
  return TABLE.find(([pattern]) => pattern.test(model))?.[1];
}
