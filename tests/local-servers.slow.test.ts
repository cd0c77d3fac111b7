import { get_encoding } from "tiktoken";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import {
  type LocalServer,
  missingServers,
  startLlamaCpp,
  startOllama,
} from "../scripts/local-servers/index.ts";

const SENTENCE = "Summary: earlier work was condensed.";
const WINDOW = 2048;

function withServer(name, start, define) {
  describe(name, () => {
    const missing = missingServers();
    if (missing) return void it("runs", ({ skip }) => skip(missing));

    let server: LocalServer;
    beforeAll(async () => {
      server = await start({ window: WINDOW });
    }, 120_000);
    afterAll(() => server?.close());

    async function call(path, body) {
      const init = body && { method: "POST", body: JSON.stringify({ model: server.model, ...body }) };
      const response = await fetch(server.origin + path, init);
      return { status: response.status, body: await response.json() };
    }
    const chat = (content, rest) =>
      call("/v1/chat/completions", { messages: [{ role: "user", content }], ...rest });
    define({ call, chat });

    it("says the scripted sentence", async () => {
      const { body } = await chat("Hello");
      expect(body.choices).toMatchObject([{ message: { content: SENTENCE }, finish_reason: "stop" }]);
    });

    it("stops answering once closed", async () => {
      await server.close();
      await expect(chat("Hello")).rejects.toThrow("fetch failed");
    });
  });
}

withServer("llama.cpp", startLlamaCpp, ({ call, chat }) => {
  it("refuses a prompt larger than the window", async () => {
    expect(await chat(" cat".repeat(WINDOW))).toMatchObject({
      status: 400,
      body: { error: { type: "exceed_context_size_error", n_ctx: WINDOW } },
    });
  });

  it("makes a call that fits the schema when one is required", async () => {
    const parameters = { type: "object", properties: { path: { type: "string" } }, required: ["path"] };
    const { body } = await chat("Read it", {
      tools: [{ type: "function", function: { name: "read", parameters } }],
      tool_choice: "required",
      max_tokens: 100,
    });
    const [{ message, finish_reason }] = body.choices;
    expect(finish_reason).toBe("tool_calls");
    expect(message.tool_calls).toMatchObject([{ function: { name: "read" } }]);
    expect(JSON.parse(message.tool_calls[0].function.arguments)).toEqual({ path: expect.any(String) });
  });

  it("tokenizes as GPT-2 does", async () => {
    const content = "Unbelievably compact!\n\tconst x = f(1234567);\nПривет, 世界 🙂";
    const encoding = get_encoding("r50k_base");
    const expected = [...encoding.encode(content)];
    encoding.free();
    expect((await call("/tokenize", { content })).body.tokens).toEqual(expected);
  });
});

withServer("Ollama", startOllama, ({ call }) => {
  it("loads the model only when asked, with the given window", async () => {
    expect((await call("/api/ps")).body.models).toEqual([]);
    await call("/api/generate", {});
    expect((await call("/api/ps")).body.models).toMatchObject([{ context_length: WINDOW }]);
  });
});

it("refuses a window that the model cannot have", async () => {
  await expect(startLlamaCpp({ window: 0 })).rejects.toThrow(/window must be .*, not 0/);
});
