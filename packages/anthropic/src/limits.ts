import type { Limits } from "@contextfold/core/adapter";

export function limits(model: string): Limits | undefined {
  if (/claude-(?:(?:opus|sonnet)-4-[6-9]|[a-z]+-[5-9])(?!\d)/.test(model))
    return { window: 1_000_000, maxOutput: 128_000 };
  return /claude-(?:3|[a-z]+-4)/.test(model) ? { window: 200_000 } : undefined;
}
