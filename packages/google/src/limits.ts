import type { Limits } from "@contextfold/core/adapter";

export function limits(model: string): Limits | undefined {
  const isTextModel =
    /^gemini-(?:2\.5|[3-9]|pro-latest|flash(?:-lite)?-latest)/.test(model) &&
    !/image|tts|audio|live/.test(model);
  return isTextModel ? { window: 1_048_576, maxOutput: 65_536 } : undefined;
}
