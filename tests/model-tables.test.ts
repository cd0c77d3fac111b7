import { anthropic } from "@contextfold/anthropic";
import { gemini } from "@contextfold/google";
import { openaiResponses } from "@contextfold/openai";
import { expect, it } from "vitest";
import { knownLimits } from "../packages/ai-sdk/src/limits.ts";

// No adapter imports another, so the AI SDK's has a table of its own.
it.each(
  [
    [anthropic(), ["claude-3-7-sonnet", "claude-haiku-4-5", "claude-opus-4-6", "claude-sonnet-5-5"]],
    [openaiResponses(), ["gpt-6-sol", "gpt-5", "gpt-4.1", "gpt-4o", "gpt-4-turbo", "gpt-3.5-turbo", "o3"]],
    [gemini(), ["gemini-3.8-flash", "gemini-flash-latest", "gemini-2.5-pro"]],
  ].flatMap(([provider, models]) => models.map((model) => [model, provider])),
)("the AI SDK's adapter allows %s the same prompt as its own adapter does", (model, provider) => {
  const longestPrompt = ({ window, maxInput }) => maxInput ?? window;
  expect(longestPrompt(knownLimits(model))).toBe(longestPrompt(provider.limits(model)));
});
