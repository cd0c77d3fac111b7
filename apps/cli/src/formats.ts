import { anthropic } from "@contextfold/anthropic";
import type { Provider } from "@contextfold/core";
import { gemini, geminiInteractions } from "@contextfold/google";
import { openaiChat, openaiResponses } from "@contextfold/openai";

export const FORMAT_NAMES = [
  "anthropic",
  "openai-chat",
  "openai-responses",
  "gemini",
  "gemini-interactions",
] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

interface KnownFormat {
  /** What a file holds is only known at run time, where the provider checks it. */
  provider(): Provider<object, unknown>;
  /** The member of a request body that holds the items. */
  list: string;
}

export const FORMATS: Readonly<Record<FormatName, KnownFormat>> = {
  anthropic: { provider: anthropic, list: "messages" },
  "openai-chat": { provider: openaiChat, list: "messages" },
  "openai-responses": { provider: openaiResponses, list: "input" },
  gemini: { provider: gemini, list: "contents" },
  "gemini-interactions": { provider: geminiInteractions, list: "input" },
};
