import { recorder, setUp, toolLoop } from "../../support/conversation.ts";
import { messages } from "../../support/dialects/index.ts";

// With pruning off, 19 steps are above the threshold and 24 above the ceiling.
export const loop = (steps) => toolLoop(messages, steps);
export const withSummarizer = (answer, options = {}) => {
  const { summarizer, prompts } = recorder(answer);
  return {
    prompts,
    ...setUp(messages, { summarizer: { summarize: summarizer, window: 100_000 }, prune: false, ...options }),
  };
};
export const outage = Object.assign(new Error("429 key sk-123 is over its rate limit"), { status: 429 });
export const failing = () => Promise.reject(outage);
