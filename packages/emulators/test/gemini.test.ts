import { GoogleGenAI } from "@google/genai";
import { describe, expect, it } from "vitest";
import { FACT, GEMINI, WEATHER, withGemini } from "./support.ts";

describe("generateContent", () => {
  const user = (...parts) => ({ role: "user", parts });
  const model = (...parts) => ({ role: "model", parts });
  const hi = { text: "Hi" };
  const unsigned = { functionCall: { name: "f", args: {} } };
  const call = { ...unsigned, thoughtSignature: "skip_thought_signature_validator" };
  const response = { functionResponse: { name: "f", response: { output: "Sunny." } } };
  const declarations = { functionDeclarations: [{ name: "get_weather", parametersJsonSchema: WEATHER }] };

  it.each([
    ["a call that opens", [model(call), user(response)], /call turn comes immediately after a user turn/],
    ["a response without a call", [user(hi), user(response)], /response turn comes immediately after/],
    [
      "too few responses",
      [user(hi), model(call, unsigned), user(response)],
      /number of function response parts/,
    ],
    [
      "an unsigned call in the current turn",
      [user(hi), model(unsigned), user(response)],
      /missing a thought_signature/,
    ],
    ["a prefill", [user(hi), model(hi)], /ending with a model turn/],
    ["empty parts", [user(hi), model(), user(hi)], /must not be empty/],
  ])("refuses %s", async (_, contents, error) => {
    const { client, emulator } = await withGemini();
    await expect(client.models.generateContent({ ...GEMINI, contents })).rejects.toThrow(error);
    expect(emulator.exchanges[0].refusal.kind).toBe("invalid-history");
  });

  it("accepts unsigned calls in earlier turns and on older models", async () => {
    const { client } = await withGemini();
    const contents = [user(hi), model(unsigned), user(response)];
    expect((await client.models.generateContent({ model: "gemini-2.5-flash", contents })).text).toContain(
      "Sunny.",
    );
    expect((await client.models.generateContent({ ...GEMINI, contents: [...contents, user(hi)] })).text).toBe(
      "Understood.",
    );
  });

  it("charges for a signature, and refuses a damaged one", async () => {
    const { client } = await withGemini();
    const { candidates, usageMetadata } = await client.models.generateContent({ ...GEMINI, contents: "Hi" });
    const [{ text, thoughtSignature }] = candidates[0].content.parts;
    const size = async (signature) => {
      const contents = [user(hi), model({ text, thoughtSignature: signature }), user(hi)];
      return (await client.models.generateContent({ ...GEMINI, contents })).usageMetadata.promptTokenCount;
    };
    expect((await size(thoughtSignature)) - (await size(undefined))).toBe(usageMetadata.thoughtsTokenCount);
    await expect(size(thoughtSignature.slice(0, -4))).rejects.toThrow(/Corrupted thought signature/);
  });

  it.each([true, false])(
    "serves a chat with automatic function calling, with reasoning %s",
    async (reasoning) => {
      const { client } = await withGemini({ reasoning });
      const tool = {
        tool: async () => declarations,
        callTool: async (calls) =>
          calls.map(({ id, name }) => ({ functionResponse: { id, name, response: { output: FACT } } })),
      };
      const chat = client.chats.create({ ...GEMINI, config: { tools: [tool] } });
      expect((await chat.sendMessage({ message: "Use get_weather" })).text).toContain(FACT);
      const chunks = await Array.fromAsync(
        await chat.sendMessageStream({ message: "Use get_weather again" }),
      );
      expect(chunks.map(({ candidates }) => candidates[0].content.parts[0].text ?? "").join("")).toContain(
        FACT,
      );
      expect((await chat.sendMessage({ message: "What is the vault code?" })).text).toContain(FACT);
      expect(JSON.stringify(chat.getHistory()).includes("thoughtSignature")).toBe(reasoning);
    },
  );

  it("counts a whole request, and gives a model's limits under v1beta", async () => {
    const { emulator } = await withGemini({ window: 8000 });
    const { models } = new GoogleGenAI({
      apiKey: "any",
      httpOptions: { baseUrl: emulator.url, apiVersion: "v1beta" },
    });
    const config = { systemInstruction: "Be brief.", tools: [declarations] };
    const { usageMetadata } = await models.generateContent({ ...GEMINI, contents: "Hi", config });
    const httpOptions = { extraBody: { generateContentRequest: emulator.exchanges[0].body } };
    const { totalTokens } = await models.countTokens({ ...GEMINI, contents: "Hi", config: { httpOptions } });
    expect(totalTokens).toBe(usageMetadata.promptTokenCount);
    expect((await models.get(GEMINI)).inputTokenLimit).toBe(8000);
  });
});

describe("Interactions", () => {
  const tools = [{ type: "function", name: "get_weather", parameters: WEATHER }];

  it("runs a tool loop with a chain or without one", async () => {
    const { client } = await withGemini();
    const send = (input, more = {}) => client.interactions.create({ ...GEMINI, tools, input, ...more });
    const asked = { type: "user_input", content: [{ type: "text", text: "Use get_weather" }] };
    const { id, status, steps } = await send([asked]);
    const [thought, call] = steps;
    const result = { type: "function_result", call_id: call.id, result: "Sunny." };
    const chained = await send([result], { previous_interaction_id: id });
    expect([status, chained.status]).toEqual(["requires_action", "completed"]);
    expect(chained.output_text).toContain("Sunny.");
    expect((await send([asked, thought, call, result])).usage).toEqual(chained.usage);
    await expect(send([asked, call, result])).rejects.toThrow(/thought_signature/);
    await expect(send([asked, thought, call, { ...result, call_id: "other" }])).rejects.toThrow(
      /function response turn/,
    );
    await expect(send("Hi", { previous_interaction_id: id })).rejects.toThrow(
      /number of function response parts/,
    );
  });

  it("loses a chain that was not stored, has expired or is not allowed", async () => {
    const { client, emulator } = await withGemini();
    const send = (more) => client.interactions.create({ ...GEMINI, input: "Hi", ...more });
    await expect(send({ previous_interaction_id: (await send({ store: false })).id })).rejects.toMatchObject({
      status: 404,
    });
    const chained = { previous_interaction_id: (await send()).id };
    emulator.inject("zero-data-retention");
    await expect(send(chained)).rejects.toThrow(/zero data retention/);
    emulator.forget();
    await expect(send(chained)).rejects.toMatchObject({ status: 404 });
    expect(emulator.exchanges.at(-1).refusal.kind).toBe("chain-lost");
  });

  it("fails as an interaction", async () => {
    const { client, emulator } = await withGemini();
    emulator.inject("overflow-as-failed");
    const { status, errors } = await client.interactions.create({ ...GEMINI, input: "Hi" });
    expect([status, errors[0].message]).toEqual(["failed", expect.stringContaining("exceeds the maximum")]);
  });
});
