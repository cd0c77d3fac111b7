import { messages } from "./anthropic.ts";
import { contents } from "./gemini.ts";
import { chat } from "./openai-chat.ts";
import { responses } from "./openai-responses.ts";

export type { Call, Dialect, Step } from "./dialect.ts";
export { chat, contents, messages, responses };
export const DIALECTS = [messages, chat, responses, contents];
