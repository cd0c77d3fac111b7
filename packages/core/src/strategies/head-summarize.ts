import type { BuiltInStrategy } from "../contracts/strategy.ts";

export const headSummarize: BuiltInStrategy = {
  name: "head-summarize",
  compact: async ({ rounds, summarize }) => summarize && { summary: await summarize(rounds) },
};
