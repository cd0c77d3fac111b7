export { startAnthropic } from "./anthropic/index.ts";
export { startGemini } from "./gemini/index.ts";
export { startOpenAI } from "./openai/index.ts";
export type {
  Answer,
  AnthropicOptions,
  Emulator,
  EmulatorOptions,
  Exchange,
  Fault,
  OpenAIOptions,
  Turn,
} from "./types.ts";
