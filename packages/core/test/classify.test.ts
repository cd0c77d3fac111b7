import { describe, expect, it } from "vitest";
import { classifyError } from "../src/adapter.ts";

const failure = (message, status = 400) => Object.assign(new Error(`${status} ${message}`), { status });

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
