import * as fc from "fast-check";
import OpenAI from "openai";
import { get_encoding } from "tiktoken";
import { describe, expect, it } from "vitest";
import { openaiChat } from "../src/index.ts";
import { model, prose, setUp } from "./support.ts";

describe("the exact counter", () => {
  const { countText } = openaiChat().exactCounter;
  const o200k = get_encoding("o200k_base");

  it("agrees with tiktoken on long texts, though it counts in slices", async () => {
    const word = fc.constantFrom(
      "the",
      "It's",
      "x_1",
      "12345",
      "naïve",
      "上下文",
      "📦",
      "{\n",
      "\n\n",
      "  ",
      "...",
      "<|endoftext|>",
    );
    const text = fc.array(word, { minLength: 500, maxLength: 2000 }).map((words) => words.join(" "));
    await fc.assert(
      fc.asyncProperty(
        text,
        async (sample) => (await countText(sample)) === o200k.encode_ordinary(sample).length,
      ),
      { seed: 1, numRuns: 30 },
    );
  });

  it.each(["a", " ", "📦", "/\n"])(
    "counts a long run of %j, which stalls or crashes tiktoken itself",
    async (unit) => {
      const perThousand = o200k.encode_ordinary(unit.repeat(1000)).length;
      expect((await countText(unit.repeat(300_000))) / (300 * perThousand)).toBeCloseTo(1, 0);
    },
  );
});

describe("the window of a compatible server", () => {
  function limitsFrom(routes, name, baseURL = "http://127.0.0.1/v1") {
    const asked = [];
    const fetch = async (url, { method }) => {
      const route = `${method} ${new URL(url).pathname}`;
      asked.push(route);
      const answer = typeof routes[route] === "function" ? routes[route](asked) : routes[route];
      return answer ? Response.json(answer) : new Response("404 page not found", { status: 404 });
    };
    return openaiChat(new OpenAI({ apiKey: "key", baseURL, fetch }))
      .limits(name)
      .then((limits) => ({ window: limits?.window, asked }));
  }
  const listing = (...data) => ({ "GET /v1/models": { data } });

  it.each([
    ["vLLM", listing({ id: "other", max_model_len: 1 }, { id: "m", max_model_len: 8192 })],
    ["OpenRouter", listing({ id: "m", context_length: 32_768, top_provider: { context_length: 8192 } })],
    ["llama.cpp, under any name", listing({ id: "model.gguf", meta: { n_ctx: 8192, n_ctx_train: 131_072 } })],
    [
      "LM Studio",
      {
        ...listing({ id: "m" }),
        "GET /api/v1/models": {
          models: [
            {
              max_context_length: 262_144,
              loaded_instances: [{ id: "m", config: { context_length: 8192 } }],
            },
          ],
        },
      },
    ],
    [
      "Ollama, once it has loaded the model",
      {
        ...listing({ id: "m:latest" }),
        "POST /api/generate": { done: true },
        "GET /api/ps": (asked) => ({
          models: asked.includes("POST /api/generate") ? [{ name: "m:latest", context_length: 8192 }] : [],
        }),
      },
    ],
  ])("is asked of %s", async (_, routes) => {
    expect((await limitsFrom(routes, "m")).window).toBe(8192);
  });

  it("wins over the table, which serves where a gateway tells nothing", async () => {
    expect((await limitsFrom(listing({ id: "gpt-4o", max_model_len: 8192 }), "gpt-4o")).window).toBe(8192);
    const { window, asked } = await limitsFrom(listing({ id: "gpt-4o" }), "gpt-4o");
    expect([window, asked.filter((route) => !route.startsWith("GET"))]).toEqual([128_000, []]);
    expect((await limitsFrom({}, "m")).window).toBeUndefined();
  });

  it("is not asked of OpenAI, which does not tell", async () => {
    expect(await limitsFrom({}, model, "https://api.openai.com/v1")).toEqual({
      window: 1_050_000,
      asked: [],
    });
  });

  it("is learned from a server that drops old messages silently", async () => {
    const { client, warnings, emulator } = await setUp(
      { window: 100_000, strategy: "keep-window" },
      { silentTruncation: true },
    );
    const messages = [];
    for (let turn = 0; turn < 30; turn++) {
      messages.push({ role: "user", content: prose(400, turn) });
      messages.push((await client.chat.completions.create({ model, messages })).choices[0].message);
    }
    expect(warnings).toContain("silent-truncation");
    expect(emulator.exchanges.slice(-15).map(({ body }) => body.messages.length < 20)).not.toContain(false);
  });
});
