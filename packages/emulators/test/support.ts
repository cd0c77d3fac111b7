import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import OpenAI from "openai";
import { onTestFinished } from "vitest";
import { startAnthropic, startGemini, startOpenAI } from "../src/index.ts";

export const FACT = "The vault code is 4417-PLUM.";
export const filler = (lines) =>
  Array.from({ length: lines }, (_, line) => `Line ${line} of the log shows nothing new today.`).join(" ");
export const WEATHER = {
  type: "object",
  properties: { city: { type: "string" } },
  required: ["city"],
  additionalProperties: false,
};
export const user = (content) => ({ role: "user", content });

async function started(start, options, connect) {
  const emulator = await start(options);
  onTestFinished(() => emulator.close());
  return { emulator, client: connect(emulator.url) };
}

export const withAnthropic = (options = {}) =>
  started(startAnthropic, options, (baseURL) => new Anthropic({ baseURL, apiKey: "secret", maxRetries: 0 }));
export const withOpenAI = (options = {}) =>
  started(startOpenAI, options, (baseURL) => new OpenAI({ baseURL, apiKey: "secret", maxRetries: 0 }));
export const withGemini = (options = {}) =>
  started(startGemini, options, (baseUrl) => new GoogleGenAI({ apiKey: "secret", httpOptions: { baseUrl } }));

export const CLAUDE = { model: "claude-sonnet-5-6", max_tokens: 1000 };
export const GPT = { model: "gpt-6-sol" };
export const GEMINI = { model: "gemini-4-argon" };

const geminiRequest = (texts, maxOutputTokens, abortSignal) => ({
  ...GEMINI,
  contents: texts.map((text) => ({ role: "user", parts: [{ text }] })),
  config: { maxOutputTokens, abortSignal },
});
const steps = (texts) => texts.map((text) => ({ type: "user_input", content: [{ type: "text", text }] }));

/** Each API through its SDK: `ask` sends user messages, and `stream` yields the text of the reply. */
export const APIS = [
  {
    api: "anthropic",
    start: withAnthropic,
    async ask(client, texts, { cap = 1000, signal } = {}) {
      const request = {
        ...CLAUDE,
        max_tokens: cap,
        messages: texts.map(user),
        cache_control: { type: "ephemeral" },
      };
      const { content, usage, stop_reason } = await client.messages.create(request, { signal });
      const cached = usage.cache_read_input_tokens;
      const input = usage.input_tokens + usage.cache_creation_input_tokens + cached;
      return { text: content[0].text, input, cached, stop: stop_reason };
    },
    async *stream(client, texts) {
      for await (const event of client.messages.stream({ ...CLAUDE, messages: texts.map(user) })) {
        if (event.delta?.text) yield event.delta.text;
      }
    },
    stops: { cap: "max_tokens", window: "model_context_window_exceeded" },
  },
  {
    api: "openai-chat",
    start: withOpenAI,
    async ask(client, texts, { cap, signal } = {}) {
      const request = { ...GPT, max_completion_tokens: cap, messages: texts.map(user) };
      const { choices, usage } = await client.chat.completions.create(request, { signal });
      const [{ message, finish_reason }] = choices;
      return {
        text: message.content,
        input: usage.prompt_tokens,
        cached: usage.prompt_tokens_details.cached_tokens,
        stop: finish_reason,
      };
    },
    async *stream(client, texts) {
      for await (const { choices } of client.chat.completions.stream({ ...GPT, messages: texts.map(user) })) {
        if (choices[0].delta.content) yield choices[0].delta.content;
      }
    },
    stops: { cap: "length", window: "length" },
  },
  {
    api: "openai-responses",
    start: withOpenAI,
    async ask(client, texts, { cap, signal } = {}) {
      const request = { ...GPT, max_output_tokens: cap, input: texts.map(user) };
      const { output_text, usage, status } = await client.responses.create(request, { signal });
      return {
        text: output_text,
        input: usage.input_tokens,
        cached: usage.input_tokens_details.cached_tokens,
        stop: status,
      };
    },
    async *stream(client, texts) {
      for await (const event of client.responses.stream({ ...GPT, input: texts.map(user) })) {
        if (event.type === "response.output_text.delta") yield event.delta;
      }
    },
    stops: { cap: "incomplete", window: "incomplete" },
  },
  {
    api: "gemini",
    start: withGemini,
    async ask(client, texts, { cap, signal } = {}) {
      const {
        text,
        usageMetadata: usage,
        candidates,
      } = await client.models.generateContent(geminiRequest(texts, cap, signal));
      return {
        text,
        input: usage.promptTokenCount,
        cached: usage.cachedContentTokenCount ?? 0,
        stop: candidates[0].finishReason,
      };
    },
    async *stream(client, texts) {
      for await (const { text } of await client.models.generateContentStream(geminiRequest(texts)))
        if (text) yield text;
    },
    stops: { cap: "MAX_TOKENS", window: "MAX_TOKENS" },
  },
  {
    api: "gemini-interactions",
    start: withGemini,
    async ask(client, texts, { cap, signal } = {}) {
      const request = { ...GEMINI, input: steps(texts), generation_config: { max_output_tokens: cap } };
      const { output_text, usage, status } = await client.interactions.create(request, {
        maxRetries: 0,
        signal,
      });
      return {
        text: output_text,
        input: usage.total_input_tokens,
        cached: usage.total_cached_tokens,
        stop: status,
      };
    },
    async *stream(client, texts) {
      for await (const event of await client.interactions.create({
        ...GEMINI,
        input: steps(texts),
        stream: true,
      })) {
        if (event.event_type === "error") throw new Error(event.error.message);
        if (event.delta?.text) yield event.delta.text;
      }
    },
    stops: { cap: "incomplete", window: "incomplete" },
  },
];
