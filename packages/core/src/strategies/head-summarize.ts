import type { BuiltInStrategy } from "../contracts/strategy.ts";

export const headSummarize: BuiltInStrategy = {
  name: "head-summarize",
  compact: async (input) => input.summarize && { summary: await input.summarize(input.rounds) },
};
