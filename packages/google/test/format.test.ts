import { createCompactor } from "@contextfold/core";
import { describe, expect, it } from "vitest";
import { gemini } from "../src/index.ts";

const words = (count) => "word ".repeat(count);
const user = (...parts) => ({ role: "user", parts });
const model = (...parts) => ({ role: "model", parts });
const task = user({ text: "Do the task." });
const call = (name) => ({ functionCall: { name, args: {} } });
const response = (name, content = { output: "ok" }) => ({ functionResponse: { name, response: content } });

const compactor = () => createCompactor({ provider: gemini(), window: 8000 });
const viewOf = async (contents) => (await compactor().prepare({ contents })).request.contents;

describe("the generateContent format", () => {
  it.each([
    ["text", (text) => text],
    ["a list of texts", (text) => ["Read this:", text]],
    ["a part", (text) => ({ text })],
    ["a list of parts", (text) => [{ inlineData: { mimeType: "image/png", data: "AAAA" } }, text]],
    ["a content", (text) => user({ text })],
    ["a content without a role", (text) => [{ parts: [{ text }] }]],
  ])("takes %s as contents", async (_shape, shape) => {
    const contents = shape("Hello");
    expect(await viewOf(contents)).toBe(contents);
    await expect(viewOf(shape(words(9000)))).rejects.toThrow("the current request");
  });

  it("refuses contents and parts in one list", async () => {
    await expect(viewOf([task, { text: "Hi" }])).rejects.toThrow("contents[1] has no parts");
  });

  it("reads a REST body in snake case, and edits it in kind", async () => {
    const request = {
      system_instruction: { parts: [{ text: words(500) }] },
      generation_config: { max_output_tokens: 1000 },
      contents: [
        task,
        model({ function_call: { name: "read" }, thought_signature: "s" }),
        user({ function_response: { name: "read", response: { log: words(20_000) } } }),
      ],
    };
    const prepared = await compactor().prepare(request);
    expect(prepared.report.ceiling).toBe(7000);
    expect((await compactor().inspect(request)).preambleTokens).toBeGreaterThan(500);
    expect(prepared.request.contents.slice(1)).toEqual([
      request.contents[1],
      user({ function_response: { name: "read", response: { log: expect.stringContaining("clipped") } } }),
    ]);
  });

  it("keeps signatures, empty signed parts and built-in tools as they are after a cut", async () => {
    const signed = model(
      { toolCall: { id: "1" }, thoughtSignature: "a" },
      { toolResponse: { id: "1" } },
      { ...call("read"), thoughtSignature: "b" },
      { text: "", thoughtSignature: "c" },
    );
    const round = [signed, user(response("read", { output: words(300) }))];
    const view = await viewOf([task, ...Array(60).fill(round).flat()]);
    expect(view.length).toBeLessThan(30);
    for (const content of view.filter(({ role }) => role === "model")) expect(content).toBe(signed);
  });

  it("keeps a structured response an object when it clips it", async () => {
    const view = await viewOf([
      task,
      model(call("read")),
      user(response("read", { status: 200, body: words(20_000) })),
    ]);
    expect(view[2].parts[0].functionResponse.response).toEqual({
      status: 200,
      body: expect.stringContaining("clipped"),
    });
  });

  it("joins responses into one content, in the order of the calls", async () => {
    const view = await viewOf([task, model(call("a"), call("b")), user(response("b")), user(response("a"))]);
    expect(view.slice(2)).toEqual([user(response("a"), response("b"))]);
  });

  it("leaves a turn that a stream recorded as several contents alone", async () => {
    const contents = [
      task,
      model({ text: "Looking." }),
      model(call("a")),
      model(call("b")),
      model({ text: "" }),
      user(response("a"), response("b")),
    ];
    expect(await viewOf(contents)).toBe(contents);
  });

  it("does not try to measure a callable tool", async () => {
    const tool = { tool: async () => ({}), callTool: async () => [] };
    tool.client = tool;
    expect(
      (await compactor().prepare({ contents: "Hi", config: { tools: [tool] } })).report.tokens,
    ).toBeLessThan(20);
  });
});
