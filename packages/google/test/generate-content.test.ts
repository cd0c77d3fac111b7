import { createCompactor } from "@contextfold/core";
import { GoogleGenAI } from "@google/genai";
import { describe, expect, it } from "vitest";
import { gemini, withCompaction } from "../src/index.ts";
import {
  damagedSignature,
  fakeClient,
  isSummary,
  MODEL,
  prose,
  setUp,
  sse,
  start,
  talk,
  WAYS,
  WINDOW,
} from "./support.ts";

const [way] = WAYS;
const textOf = async (chunks) =>
  (await Array.fromAsync(await chunks))
    .flatMap(({ candidates }) => candidates[0].content.parts.map(({ text }) => text ?? ""))
    .join("");
const reply = (text, ending, promptTokenCount) => ({
  candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: "STOP", ...ending }],
  usageMetadata: { promptTokenCount },
});

function reader(description = "Reads a page.") {
  const tool = {
    runs: 0,
    tool: async () => ({ functionDeclarations: [{ name: "read", description }] }),
    callTool: async (calls) =>
      calls.map(({ id, name }) => ({
        functionResponse: { id, name, response: { output: prose(tool.runs++, 40) } },
      })),
  };
  return tool;
}

describe.each([
  ["plain", false],
  ["streamed", true],
])("%s calls", (_name, isStreamed) => {
  const generate = async ({ models }, params) =>
    isStreamed ? textOf(models.generateContentStream(params)) : (await models.generateContent(params)).text;

  it("keep a chat inside the window, while its own history stays whole", async () => {
    const { client, refusals, compactions } = await setUp();
    const chat = client.chats.create({ model: MODEL });
    const messages = Array.from({ length: 30 }, (_, turn) => prose(turn, 40));
    for (const message of messages)
      await (isStreamed ? textOf(chat.sendMessageStream({ message })) : chat.sendMessage({ message }));

    const users = chat.getHistory().filter(({ role }) => role === "user");
    expect(users.map(({ parts }) => parts[0].text)).toEqual(messages);
    expect(compactions().length).toBeGreaterThan(1);
    expect(refusals()).toEqual([]);
  });

  it("compact inside the SDK's own tool loop", async () => {
    const tool = reader();
    const model = ({ tools }) =>
      tools.length && tool.runs < 40 ? { calls: [{ name: "read", input: {} }] } : undefined;
    const { client, calls, refusals, compactions } = await setUp({}, { model });
    const config = { tools: [tool], automaticFunctionCalling: { maximumRemoteCalls: 100 } };
    expect(await generate(client, { model: MODEL, contents: "Read it all.", config })).toContain(
      "Crate 39-0",
    );
    expect(calls()).toHaveLength(41);
    for (const { body } of calls())
      expect(JSON.stringify(body.contents)).toContain('{"text":"Read it all."}');
    expect(compactions().length).toBeGreaterThan(1);
    expect(refusals()).toEqual([]);
  });

  it("count the declarations of callable tools", async () => {
    const { client, compactions, refusals } = await setUp();
    const request = way.request(talk(way, 18));
    await generate(client, { ...request, config: { tools: [reader()] } });
    expect(compactions()).toEqual([]);
    await generate(client, { ...request, config: { tools: [reader(prose(0, 300))] } });
    expect(compactions()).toHaveLength(1);
    expect(refusals()).toEqual([]);
  });

  it("continue a reply on the view that it began on, whatever its usage says", async () => {
    const { plain, requests } = fakeClient((_, count) => {
      const body =
        count === 1
          ? reply("One, ", { finishReason: "CONTINUATION", continuationToken: "dG9rZW4=" }, 0.9 * WINDOW)
          : reply("two.", {}, WINDOW);
      return isStreamed ? sse([body]) : Response.json(body);
    });
    const client = withCompaction(plain, { window: WINDOW, summarizer: false });
    expect(await generate(client, way.request(talk(way, 60)))).toBe("One, two.");
    const [first, second] = requests.map(({ body }) => body);
    expect(first.contents.length).toBeLessThan(60);
    expect(second.contents).toEqual(first.contents);
    expect(second.continuationToken).toBe("dG9rZW4=");
  });

  it("get past a signature that the model cannot verify", async () => {
    const { client, refusals } = await setUp();
    const contents = [
      way.message("user", "Read it."),
      { role: "model", parts: [{ functionCall: { name: "read", args: {} } }] },
      { role: "user", parts: [{ functionResponse: { name: "read", response: { output: "Done." } } }] },
    ];
    contents[1].parts[0].thoughtSignature = await damagedSignature(client);
    expect(await generate(client, { model: MODEL, contents })).toContain("Done.");
    expect(refusals()).toEqual(["invalid-history"]);
  });
});

describe("generateContent", () => {
  it("answers an interrupted call after all the calls of a streamed turn", async () => {
    const call = (name) => ({ role: "model", parts: [{ functionCall: { name, args: {} } }] });
    const answered = { role: "user", parts: [{ functionResponse: { name: "b", response: {} } }] };
    const contents = [
      way.message("user", "Go."),
      call("a"),
      call("b"),
      answered,
      way.message("user", "And?"),
    ];
    const { request } = await createCompactor({ provider: gemini() }).prepare(way.request(contents));
    expect(request.contents.slice(0, 3)).toEqual(contents.slice(0, 3));
    expect(request.contents[3].parts.map(({ functionResponse }) => functionResponse.name)).toEqual([
      "a",
      "b",
    ]);
  });

  it("compacts the visible part of a request with cached content, and keeps the reference", async () => {
    const { plain, requests } = fakeClient(() => Response.json(reply("Yes.", {}, 5000)));
    const client = withCompaction(plain, { window: WINDOW, summarizer: false });
    const config = { cachedContent: "cachedContents/manual" };
    for (const turns of [0, 1, 60])
      await client.models.generateContent({ ...way.request(talk(way, turns)), config });
    expect(requests[1].body.contents).toEqual(talk(way, 1));
    expect(requests[2].body.contents.length).toBeLessThan(60);
    for (const { body } of requests) expect(body.cachedContent).toBe(config.cachedContent);
  });

  it("sends its own calls through a fetch that one call names", async () => {
    const { client, emulator } = await setUp();
    let seen = 0;
    const counting = (...call) => {
      seen++;
      return fetch(...call);
    };
    await way.ask(client, talk(way, 60), { fetch: counting });
    expect(seen).toBeGreaterThan(2);
    expect(emulator.exchanges).toHaveLength(seen);
  });

  it("works in Vertex AI mode", async () => {
    const emulator = await start();
    const plain = new GoogleGenAI({
      vertexai: true,
      apiKey: "test-key",
      httpOptions: { baseUrl: emulator.url },
    });
    expect(await way.ask(withCompaction(plain, { window: WINDOW, counter: "exact" }), talk(way, 60))).toBe(
      "Understood.",
    );
    expect(emulator.exchanges.some(isSummary)).toBe(true);
    for (const { path, status } of emulator.exchanges)
      expect([path, status]).toEqual([expect.stringContaining("/publishers/"), 200]);
  });

  it("does not retry a stream that the caller has seen part of", async () => {
    const { client, emulator, calls } = await setUp();
    emulator.inject("error-mid-stream");
    await expect(WAYS[1].ask(client, talk(way, 20))).rejects.toMatchObject({ status: 500 });
    expect(calls()).toHaveLength(1);
  });
});
