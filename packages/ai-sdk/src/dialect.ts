import type { Envelope } from "@contextfold/core/adapter";
import { knownLimits } from "./limits.ts";
import type { ModelName } from "./sdk-types.ts";

/** Whose rules a prompt has to follow once the provider has converted it. */
export type Maker = "anthropic" | "openai" | "google" | "other";

const MAKERS: readonly [Maker, RegExp][] = [
  ["anthropic", /claude|anthropic/],
  ["google", /gemini|^google/],
  ["openai", /\bgpt-|openai\/|\.responses /],
];

export function makerOf({ provider, modelId }: ModelName): Maker {
  return MAKERS.find(([, pattern]) => pattern.test(`${provider} ${modelId}`))?.[0] ?? "other";
}

type Traits = Pick<Envelope<never>, "bindsReasoning" | "groupsReasoning" | "forgetsReasoning" | "mediaLimit">;

export function traitsOf(maker: Maker, model: string): Traits {
  if (maker === "openai")
    return { groupsReasoning: true, forgetsReasoning: !/gpt-(?:5\.[6-9]|[6-9])/.test(model) };
  if (maker !== "anthropic") return {};
  return {
    // Only newer models reject thinking after an edited history. It is assumed for all of them, because every
    // model accepts a history without thinking and the caller may switch models.
    bindsReasoning: true,
    forgetsReasoning: /claude-(?:3|(?:sonnet|haiku)-4(?![-.][6-9]\b)|opus-4(?![-.][5-9]\b))/.test(model),
    mediaLimit: { bytes: 30_000_000, count: knownLimits(model)?.window === 200_000 ? 100 : 600 },
  };
}
