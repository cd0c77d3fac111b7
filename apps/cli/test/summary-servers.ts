import { startAnthropic, startGemini, startOpenAI } from "@contextfold/emulators";
import { onTestFinished } from "vitest";

export const SUMMARY = "The user had twenty files read.";
export const KEY = "sk-secret-1234567890";

export const SERVICES = [
  ["anthropic", startAnthropic, "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"],
  ["openai", startOpenAI, "OPENAI_API_KEY", "OPENAI_BASE_URL"],
  ["google", startGemini, "GOOGLE_API_KEY", "GOOGLE_GEMINI_BASE_URL"],
  ["Gemini", startGemini, "GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL"],
];

export async function serve(start = startOpenAI, { answer = { text: SUMMARY }, ...options } = {}) {
  const turns = [];
  const server = await start({
    ...options,
    model(turn) {
      turns.push({ model: turn.model, prompt: turn.messages[0].text });
      return answer;
    },
  });
  onTestFinished(() => server.close());
  return { server, turns, flags: ["--summarizer", "openai:small", "--base-url", server.url] };
}
