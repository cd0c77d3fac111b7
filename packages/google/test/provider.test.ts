import { createCompactor } from "@contextfold/core";
import { describe, expect, it } from "vitest";
import { gemini, geminiInteractions } from "../src/index.ts";
import { clientAt, fakeClient, MODEL, prose, setUp, sse, start, talk, WAYS } from "./support.ts";

const PREAMBLE = { name: "read", description: prose("tool", 50), system: prose("system", 50) };

const APIS = [
  {
    name: "gemini",
    provider: gemini,
    way: WAYS[0],
    params: { thinkingConfig: { includeThoughts: true } },
    body: {
      contents: [{ role: "user", parts: [{ text: "Sum up." }] }],
      generationConfig: { maxOutputTokens: 500, thinkingConfig: { includeThoughts: true } },
    },
    unfinished: [
      {
        candidates: [
          { content: { parts: [{ text: "So" }] }, finishReason: "CONTINUATION", continuationToken: "dA==" },
        ],
      },
    ],
    send: (client, request) => client.models.generateContent(request),
    preamble: ({ system, ...tool }) => ({
      config: { systemInstruction: system, tools: [{ functionDeclarations: [tool] }] },
    }),
    media: (mimeType, data, level) => ({
      contents: [
        {
          inlineData: { mimeType, data },
          mediaResolution: { level: level && `MEDIA_RESOLUTION_${level.toUpperCase()}` },
        },
      ],
    }),
  },
  {
    name: "geminiInteractions",
    provider: geminiInteractions,
    way: WAYS[2],
    params: { service_tier: "flex", generation_config: { thinking_summaries: "auto" } },
    body: {
      model: MODEL,
      input: "Sum up.",
      store: false,
      stream: true,
      service_tier: "flex",
      generation_config: { max_output_tokens: 500, thinking_summaries: "auto" },
    },
    unfinished: [
      {
        event_type: "interaction.completed",
        interaction: { id: "1", status: "requires_continuation", continuation_token: "t" },
      },
    ],
    send: (client, request) => client.interactions.create(request),
    preamble: ({ system, ...tool }) => ({
      system_instruction: system,
      tools: [{ type: "function", ...tool }],
    }),
    media: (mime_type, data, resolution) => ({
      input: { type: mime_type.startsWith("image") ? "image" : "document", mime_type, data, resolution },
    }),
  },
];

const summarize = (provider, extra = {}) =>
  provider.summarize({
    model: MODEL,
    prompt: "Sum up.",
    maxTokens: 100,
    maxOutput: 500,
    signal: new AbortController().signal,
    onText() {},
    ...extra,
  });

function png(width, height) {
  const header = Buffer.from("89504e470d0a1a0a0000000d4948445200000000000000000806000000", "hex");
  header.writeUInt32BE(width, 16);
  header.writeUInt32BE(height, 20);
  return header.toString("base64");
}

function pdf(pages) {
  const objects = Array.from({ length: pages }, (_, page) => `${page + 1} 0 obj << /Type /Page >> endobj`);
  return Buffer.from(["%PDF-1.4", ...objects].join("\n")).toString("base64");
}

describe.each(APIS)("$name", ({ provider, way, params, body, unfinished, send, preamble, media }) => {
  it("asks for a summary in one bare turn, and leaves thoughts out of it", async () => {
    const { plain, emulator } = await setUp({}, { model: () => ({ text: "The notes.", reasoning: "Hmm." }) });
    let streamed = "";
    const reply = await summarize(provider(plain), { params, onText: (text) => (streamed += text) });
    const [{ body: sent, inputTokens, outputTokens }] = emulator.exchanges;
    expect(sent).toEqual(body);
    expect(reply).toEqual({ text: "The notes.", stop: "complete", usage: { inputTokens, outputTokens } });
    expect(streamed).toBe("Hmm.The notes.");
  });

  it.each([
    ["length", "cut-off"],
    ["refusal", "refusal"],
  ])("reports a summary that stopped for %s", async (stop, expected) => {
    const { plain } = await setUp({}, { model: () => ({ text: "The", stop }) });
    expect((await summarize(provider(plain))).stop).toBe(expected);
  });

  it("never continues a summary", async () => {
    const { plain, requests } = fakeClient(() => sse(unfinished));
    expect((await summarize(provider(plain))).stop).toBe("cut-off");
    expect(requests).toHaveLength(1);
  });

  it.each(["overflow", "overflow-in-stream"])(
    "throws a summary's %s so that it can be read",
    async (fault) => {
      const { plain, emulator } = await setUp();
      emulator.inject(fault);
      const error = await summarize(provider(plain)).catch((thrown) => thrown);
      expect(provider().classifyError(error)).toEqual({ kind: "overflow", limit: 8000, actual: 8001 });
    },
  );

  it("asks for limits, which only newer models share with the reply", async () => {
    const { limits } = provider((await setUp()).plain);
    expect(await limits("gemini-4-argon")).toEqual({ window: 8000, maxOutput: 2000 });
    expect(await limits("gemini-3.8-flash")).toEqual({ window: 10_000, maxInput: 8000, maxOutput: 2000 });
  });

  it("falls back on the table after one failed look-up", async () => {
    const emulator = await start();
    emulator.inject("overloaded", { when: () => true, times: Infinity });
    const { limits } = provider(clientAt(emulator.url, { retryOptions: { attempts: 3, initialDelay: 0 } }));
    expect(await limits("publishers/google/models/gemini-2.5-pro")).toMatchObject({ maxInput: 1_048_576 });
    expect(emulator.exchanges).toHaveLength(1);
    expect(await limits("gemini-2.5-flash-image")).toBeUndefined();
  });

  it("reads usage, and counts the system instruction and tools too", async () => {
    const { plain, calls } = await setUp();
    const request = { ...way.request(talk(way, 4)), ...preamble(PREAMBLE) };
    const reply = await send(plain, request);
    const [{ inputTokens }] = calls();
    expect(provider().usage(reply)).toEqual({ inputTokens });
    const counted = await provider(plain).exactCounter.countRequest(request);
    expect(counted / inputTokens).toBeCloseTo(1, 1);
  });

  it.each([
    ["gemini-3.8-flash", "image/png", png(4000, 3000), undefined, 1120],
    ["gemini-4-argon", "image/png", png(4000, 3000), "low", 280],
    ["gemini-4-argon", "image/png", png(10, 10), "ultra_high", 2240],
    ["gemini-4-argon", "application/pdf", pdf(3), undefined, 3 * 560],
    ["gemini-2.5-pro", "image/png", png(384, 384), undefined, 258],
    ["gemini-2.5-pro", "image/png", png(960, 540), undefined, 6 * 258],
    ["gemini-2.5-pro", "application/pdf", pdf(3), undefined, 3 * 258],
  ])("prices media for %s: %s, case %#", async (model, type, data, resolution, tokens) => {
    const { format } = provider();
    const { items, tariff } = format.read({ model, ...media(type, data, resolution) });
    expect(format.describe(items[0], tariff).parts).toMatchObject([{ type: "media", tokens }]);
  });
});

describe("gemini alone", () => {
  it("reports a blocked prompt as a refusal to summarize", async () => {
    const { plain } = fakeClient(() => sse([{ promptFeedback: { blockReason: "PROHIBITED_CONTENT" } }]));
    expect(await summarize(gemini(plain))).toMatchObject({ text: "", stop: "refusal" });
  });

  it("takes a reply that ends for want of a signature for refused reasoning", () => {
    const { failure, classifyError } = gemini();
    const error = failure({ candidates: [{ finishReason: "MISSING_THOUGHT_SIGNATURE" }] });
    expect(classifyError(error)).toEqual({ kind: "invalid-history", refused: "reasoning" });
  });

  it("prices images by the request's media resolution", async () => {
    const contents = [{ inlineData: { mimeType: "image/png", data: png(900, 900) } }];
    const sizeWith = async (config) =>
      (await createCompactor({ provider: gemini() }).prepare({ model: MODEL, contents, config })).report
        .tokens;
    expect((await sizeWith({})) - (await sizeWith({ mediaResolution: "MEDIA_RESOLUTION_LOW" }))).toBe(
      1120 - 280,
    );
  });
});
