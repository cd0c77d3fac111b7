import { inject } from "vitest";

/** How many seeds a `*.property.test.ts` file runs in each suite. `PROPERTY_RUNS` overrides both. */
export function seedCount({ quick, slow }): number {
  return Number(process.env.PROPERTY_RUNS ?? (inject("allSeeds") ? slow : quick));
}
