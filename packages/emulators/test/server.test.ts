import { get_encoding } from "tiktoken";
import { expect, it } from "vitest";
import { startAnthropic, startGemini } from "../src/index.ts";
import { countTokens } from "../src/prompt/tokens.ts";
import { CLAUDE, filler, GEMINI, GPT, user, withAnthropic, withGemini, withOpenAI } from "./support.ts";

const hello = { ...CLAUDE, messages: [user("Hello")] };

it("injects a fault into as many matching requests as asked", async () => {
  const { client, emulator } = await withAnthropic();
  emulator.inject("overloaded", { times: 2, when: ({ body }) => body.model === "other" });
  for (const model of ["other", "claude", "other", "other"])
    await client.messages.create({ ...hello, model }).catch(() => {});
  expect(emulator.exchanges.map(({ status }) => status)).toEqual([529, 200, 529, 200]);
});

it("keeps a fault from counting requests, unless told otherwise", async () => {
  const { client, emulator } = await withAnthropic();
  emulator.inject("overflow-in-200");
  await client.messages.countTokens(hello);
  expect(await client.messages.create(hello)).toMatchObject({
    error: { message: expect.stringContaining("too long") },
  });
  emulator.inject("rate-limit", { when: ({ endpoint }) => endpoint === "count" });
  await expect(client.messages.countTokens(hello)).rejects.toMatchObject({ status: 429 });
});

it("keeps the bodies of the newest exchanges, and the counters of all", async () => {
  const { client, emulator } = await withAnthropic({ log: 2 });
  for (let turn = 0; turn < 4; turn++) await client.messages.create(hello);
  expect(emulator.exchanges.map(({ body }) => body)).toEqual([undefined, undefined, hello, hello]);
  expect(emulator.exchanges.every(({ inputTokens, bytes }) => inputTokens && bytes)).toBe(true);
});

it("leaves time to abort a slow stream", async () => {
  const { client } = await withAnthropic({ streamDelay: 60_000 });
  const stream = client.messages.stream(hello);
  const types = [];
  stream.on("streamEvent", ({ type }) => {
    types.push(type);
    setTimeout(() => stream.abort(), 10);
  });
  await expect(stream.done()).rejects.toThrow(/abort/i);
  expect(types).toEqual(["message_start"]);
});

it("names the cause of bad input", async () => {
  await expect(startGemini({ window: 0 })).rejects.toThrow(/window must be/);
  await expect(startGemini({ log: -1 })).rejects.toThrow(/log must be/);
  const { client, emulator } = await withAnthropic({
    model: () => Promise.reject(new Error("script broke")),
  });
  expect(() => emulator.inject("flood")).toThrow(/Unknown fault "flood".*rate-limit/);
  await expect(client.messages.create(hello)).rejects.toThrow(/500.*script broke/);
  await expect(client.messages.create({ ...hello, messages: [1] })).rejects.toThrow(/400 messages:/);
  expect((await fetch(`${emulator.url}/v1/messages`, { method: "POST", body: "{" })).status).toBe(400);
  expect((await fetch(`${emulator.url}/nowhere`)).status).toBe(404);
});

it("stops listening when disposed", async () => {
  const emulator = await startAnthropic();
  await emulator[Symbol.asyncDispose]();
  await expect(fetch(emulator.url)).rejects.toThrow();
});

it("counts as tiktoken does, special tokens and long runs included", () => {
  const encoder = get_encoding("o200k_base");
  const text = `${filler(300)} <|endoftext|> 你好 😀`;
  expect(countTokens(text)).toBe(encoder.encode_ordinary(text).length);
  expect(countTokens("a".repeat(4_000_000))).toBe(encoder.encode_ordinary("a".repeat(4000)).length * 1000);
});

function png(width, height) {
  const bytes = Buffer.alloc(30_000, 7);
  bytes.write("89504e470d0a1a0a0000000d49484452", "hex");
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  return bytes.toString("base64");
}
const pdf = (pages) => btoa(`%PDF-1.4 <</Type /Pages>> ${"<</Type /Page>>".repeat(pages)}`);

it("prices Anthropic's media by size and by page", async () => {
  const { client } = await withAnthropic();
  const count = async (model, ...blocks) =>
    (
      await client.messages.countTokens({
        model,
        messages: [user([{ type: "text", text: "See" }, ...blocks])],
      })
    ).input_tokens;
  const price = async (type, data, model = CLAUDE.model) =>
    (await count(model, { type, source: { type: "base64", data } })) - (await count(model));
  expect(await price("image", png(280, 560))).toBe(200);
  expect(await price("image", png(6000, 6000))).toBe(4784);
  expect(await price("image", png(6000, 6000), "claude-haiku-4-5")).toBe(1568);
  expect(await price("document", pdf(3))).toBe(3 * (await price("document", pdf(1))));
});

it("prices OpenAI's images by patches or by tiles", async () => {
  const { client } = await withOpenAI();
  const count = async (model, ...parts) =>
    (await client.responses.inputTokens.count({ model, input: [user(parts)] })).input_tokens;
  const price = async (model, detail) =>
    (await count(model, {
      type: "input_image",
      detail,
      image_url: `data:image/png;base64,${png(1024, 1024)}`,
    })) - (await count(model));
  expect([
    await price(GPT.model, "high"),
    await price("gpt-4o", "high"),
    await price("gpt-4o", "low"),
  ]).toEqual([1229, 765, 85]);
});

it("prices Gemini's media by resolution, by tile and by page", async () => {
  const { client } = await withGemini();
  const price = async (model, mimeType, data) =>
    (await client.models.countTokens({ model, contents: [{ inlineData: { mimeType, data } }] })).totalTokens -
    1;
  expect(await price(GEMINI.model, "image/png", png(1500, 700))).toBe(1120);
  expect(await price("gemini-2.5-flash", "image/png", png(1500, 700))).toBe(516);
  expect(await price(GEMINI.model, "application/pdf", pdf(2))).toBe(1120);
});
