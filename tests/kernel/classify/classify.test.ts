import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { classifyError } from "../../../packages/core/src/classify/classify.ts";

const failure = (message, status = 400) => Object.assign(new Error(`${status} ${message}`), { status });

/** Messages that users have reported in public, with their ids replaced. Some are cut after a sentence. */
// biome-ignore format: a table reads best with one row on each line
const REAL_MESSAGES: [kind: string, provider: string, message: string, limit?: number, actual?: number][] = [
  ["overflow", "Anthropic", "prompt is too long: 210118 tokens > 200000 maximum", 200000, 210118],
  ["overflow", "Anthropic", "input length and `max_tokens` exceed context limit: 178959 + 64000 > 200000, decrease input length or `max_tokens` and try again", 200000, 178959],
  ["overflow", "Bedrock", "Input is too long for requested model."],
  ["overflow", "ChatGPT", "The message you submitted was too long, please edit it and resubmit."],
  ["overflow", "Claude Code", "The model has reached its context window limit."],
  ["overflow", "DashScope", "Range of input length should be [1, 6000]", 6000],
  ["overflow", "Gemini", "The input token count (1200293) exceeds the maximum number of tokens allowed (1048576).", 1048576, 1200293],
  ["overflow", "GitHub Copilot", "prompt token count of 93854 exceeds the limit of 90000", 90000, 93854],
  ["overflow", "GitHub Models", "Request body too large for gpt-4o model. Max size: 8000 tokens", 8000],
  ["overflow", "llama-cpp-python", "Requested tokens (2285) exceed context window of 2048", 2048, 2285],
  ["overflow", "llama.cpp", "context shift is disabled"],
  ["overflow", "llama.cpp", "the request exceeds the available context size, try increasing it"],
  ["overflow", "LM Studio", "Cannot truncate prompt with n_keep (15028) >= n_ctx (7424)", 7424, 15028],
  ["overflow", "Mistral", "Prompt contains 1000172 tokens and 0 draft tokens, too large for model with 40960 maximum context length", 40960, 1000172],
  ["overflow", "Moonshot", "Invalid request: Your request exceeded model token limit: 262144 (requested: 291351)", 262144, 291351],
  ["overflow", "Ollama", "prompt too long; exceeded max context length by 100918 tokens"],
  ["overflow", "OpenAI", "Your input exceeds the context window of this model. Please adjust your input and try again."],
  ["overflow", "OpenAI", "This model's maximum context length is 128000 tokens. However, your messages resulted in 173172 tokens. Please reduce the length of the messages.", 128000, 173172],
  ["overflow", "OpenAI", "This model's maximum context length is 4097 tokens. However, you requested 4120 tokens (3120 in the messages, 1000 in the completion). Please reduce the length of the messages or completion.", 4097, 3120],
  ["overflow", "OpenRouter", "This endpoint's maximum context length is 65536 tokens. However, you requested about 92208 tokens (60833 of text input, 10042 of tool input, 21333 in the output).", 65536, 70875],
  ["overflow", "Poolside", "Input length 131393 exceeds the maximum allowed input length of 131040 tokens.", 131040, 131393],
  ["overflow", "TGI", "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 2048. Given: 1887 `inputs` tokens and 1024 `max_new_tokens`", 2048, 1887],
  ["overflow", "vLLM", "The decoder prompt (length 66501) is longer than the maximum model length of 65536.", 65536, 66501],
  ["overflow", "vLLM", "'max_tokens' or 'max_completion_tokens' is too large: 64000. This model's maximum context length is 64001 tokens and your request has 24235 input tokens (64000 > 64001 - 24235).", 64001, 24235],
  ["overflow", "vLLM", "You passed 170753 input tokens and requested 32000 output tokens. However, the model's context length is only 202752 tokens, resulting in a maximum input length of 170752 tokens.", 202752, 170753],
  ["overflow", "xAI", "This model's maximum prompt length is 131072 but the request contains 537812 tokens", 131072, 537812],
  ["overflow", "Z.ai", "tokens in request more than max tokens allowed"],
  ["rate-limit", "Bedrock", "Too many tokens, please wait before trying again."],
  ["rate-limit", "Cerebras", "Tokens per minute limit exceeded - too many tokens processed."],
  ["rate-limit", "Gemini", "You exceeded your current quota, please check your plan and billing details."],
  ["output-limit", "Bedrock", "The maximum tokens you requested exceeds the model limit of 32768"],
  ["output-limit", "DeepSeek", "Invalid max_tokens value, the valid range of max_tokens is [1, 393216]"],
  ["output-limit", "OpenAI", "max_tokens is too large: 8192. This model supports at most 4096 completion tokens, whereas you provided 8192."],
  ["too-large", "Anthropic", "Request exceeds the maximum size"],
  ["too-large", "Anthropic", "At least one of the image dimensions exceed max allowed size: 8000 pixels"],
  ["too-large", "OpenAI", "Invalid 'input[0].content': string too long. Expected a string with maximum length 10485760, but got a string with length 62114761 instead."],
  ["invalid-history", "Anthropic", "`tool_use` ids were found without `tool_result` blocks immediately after: toolu_1"],
  ["invalid-history", "Azure", "Expected last role to be one of: [tool, user] but got assistant"],
  ["invalid-history", "OpenAI", "No tool call found for function call output with call_id call_1."],
  ["invalid-history", "OpenAI", "Item 'fc_1' of type 'function_call' was provided without its required 'reasoning' item: 'rs_1'."],
  ["chain-lost", "OpenAI", "Previous response with id 'resp_1' not found."],
  ["other", "Anthropic", "Overloaded"],
  ["other", "Gemini", "Deadline expired before operation could complete."],
  ["other", "OpenRouter", "This request requires more credits, or fewer max_tokens. You requested up to 32000 tokens, but can only afford 27342. To increase, visit https://openrouter.ai/settings/credits and upgrade to a paid account"],
  ["other", "OpenRouter", "Prompt tokens limit exceeded: 230799 > 91442. To increase, visit https://openrouter.ai/settings/keys and create a key with a higher monthly limit"],
];

describe("real messages", () => {
  // They have no status here, so that the wording alone decides.
  it.for(REAL_MESSAGES)("%s from %s: %s", ([kind, , message, limit, actual]) => {
    expect(classifyError(new Error(message))).toEqual({ kind, limit, actual });
  });

  it("reads the counts that llama.cpp gives as fields", () => {
    const error = { type: "exceed_context_size_error", n_prompt_tokens: 1407, n_ctx: 256 };
    expect(classifyError({ error })).toEqual({ kind: "overflow", limit: 256, actual: 1407 });
  });

  it("include every message that is quoted beside a pattern", () => {
    const source = readFileSync(
      new URL("../../../packages/core/src/classify/patterns.ts", import.meta.url),
      "utf8",
    );
    const quotes = [...source.matchAll(/\/\/ ([\w .-]+): "(.+)"$/gm)];
    const untested = quotes.filter(
      ([, name, quote]) =>
        !REAL_MESSAGES.some(([, provider, message]) => provider === name && message.includes(quote)),
    );
    expect(quotes).not.toEqual([]);
    expect(untested.map(([comment]) => comment)).toEqual([]);
  });
});

// The messages below are made up, to test variations and near misses.
describe("classifyError", () => {
  it.each([
    ["The conversation is too long for this model.", {}],
    [
      "Prompt has 9,100 input tokens, which is beyond the context window of 8,192.",
      { limit: 8192, actual: 9100 },
    ],
    [
      "request (5009 tokens) exceeds the available context size (4096 tokens), try increasing it",
      { limit: 4096, actual: 5009 },
    ],
    [
      "Input tokens exceed the configured limit of 272000 tokens. Your messages resulted in 300000 tokens.",
      { limit: 272_000, actual: 300_000 },
    ],
    ["Input exceeds the context window of 128k tokens, see https://example.com/billing", { limit: 128_000 }],
    ["model_context_window_exceeded", {}],
    ["Total tokens (140000) exceed the model limit (128000).", { limit: 128_000, actual: 140_000 }],
    ["Prompt length 9000 exceeds maximum context length 8192", { limit: 8192, actual: 9000 }],
    ["Input of 9000 tokens is above the maximum context size of 8192", { limit: 8192, actual: 9000 }],
    ["Request exceeds the maximum context length of 32.8k tokens", { limit: 32_800 }],
    [
      "The request exceeds the context window (8192 tokens). Reduce the history or max_tokens.",
      { limit: 8192 },
    ],
    [
      "prompt is too long: 2100 tokens > 2000 maximum. Enable billing for more.",
      { limit: 2000, actual: 2100 },
    ],
    ["Prompt too long; exceeded max context length by 1200 tokens (2013)", {}],
    ["Your request exceeded model token limit: 8192", { limit: 8192 }],
    [
      "Maximum context length is 4096 tokens. However, your prompt contains at least 4097 input tokens.",
      { limit: 4096 },
    ],
  ])("reads %j as an overflow", (message, figures) => {
    expect(classifyError(failure(message))).toEqual({ kind: "overflow", ...figures });
  });

  it.each([
    ["Too many tokens per day, please reduce the length of the messages.", 400, "rate-limit"],
    ["Too many tokens", 429, "rate-limit"],
    [
      "max_tokens must be at most 8192, which is less than the context_window of this model",
      400,
      "output-limit",
    ],
    ["Your credit balance is too low for a context window that is larger than 200k.", 400, "other"],
    ["Request timed out: deadline exceeded while processing 5000 tokens", 504, "other"],
    ["CUDA out of memory: not enough memory for context size 32768", 500, "other"],
    ["The 1M context window is only available on a higher tier", 403, "other"],
    ["Token limit exceeded for this API key", 401, "other"],
    ["context deadline exceeded", 504, "other"],
    ["Input tokens exceed your plan's allowance.", 429, "rate-limit"],
    ["Your team has used 1000001 input tokens, which exceeds the token limit for the trial", 400, "other"],
    ["KV cache is full for context length 8192, please retry", 503, "other"],
    ["num_ctx must be >= 1; invalid context length", 400, "other"],
    ["Invalid 'tools[0].name': string too long.", 400, "other"],
    ["image exceeds 5 MB maximum: 6000000 bytes > 5242880 bytes", 400, "too-large"],
    ["<html>nginx</html>", 413, "too-large"],
  ])("does not take %j for an overflow", (message, status, kind) => {
    expect(classifyError(failure(message, status))).toEqual({ kind });
  });

  it("goes by the innermost cause", () => {
    const wrap = (message) =>
      new Error("Rate limit or upstream fault", {
        cause: failure(JSON.stringify({ error: { message } }), 503),
      });
    expect(classifyError(wrap("prompt is too long: 300 tokens > 280 maximum"))).toEqual({
      kind: "overflow",
      actual: 300,
      limit: 280,
    });
    expect(
      classifyError(new Error("context length exceeded?", { cause: failure("Throttled", 429) })).kind,
    ).toBe("rate-limit");
  });

  it("does not read the request that an error carries", () => {
    const error = Object.assign(failure("Bad gateway", 502), {
      requestBodyValues: { message: "my prompt is too long" },
    });
    expect(classifyError(error).kind).toBe("other");
  });

  it("takes anything that can be thrown", () => {
    const circular = new Error("Round and round");
    circular.cause = circular;
    const hostile = new Proxy({}, { get: () => expect.unreachable() });
    for (const thrown of [undefined, null, 7, "", circular, hostile])
      expect(classifyError(thrown)).toEqual({ kind: "other" });
  });
});
