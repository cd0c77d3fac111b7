import { anthropicDriver } from "./anthropic.ts";
import { geminiDriver } from "./gemini.ts";
import { interactionsDriver } from "./gemini-interactions.ts";
import { chatDriver } from "./openai-chat.ts";
import { responsesDriver } from "./openai-responses.ts";

/** The official SDKs, with the built-in adapters. */
export const drivers: {
  anthropic: typeof anthropicDriver;
  openaiChat: typeof chatDriver;
  openaiResponses: typeof responsesDriver;
  gemini: typeof geminiDriver;
  geminiInteractions: typeof interactionsDriver;
} = {
  anthropic: anthropicDriver,
  openaiChat: chatDriver,
  openaiResponses: responsesDriver,
  gemini: geminiDriver,
  geminiInteractions: interactionsDriver,
};
