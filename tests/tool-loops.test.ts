import Anthropic from "@anthropic-ai/sdk";
import * as anthropic from "@contextfold/anthropic";
import { startAnthropic, startGemini, startOpenAI } from "@contextfold/emulators";
import * as google from "@contextfold/google";
import * as openai from "@contextfold/openai";
import { GoogleGenAI } from "@google/genai";
import OpenAI from "openai";
import { describe, expect, it } from "vitest";
import { expectRecallInLoops, MAX_STEPS, READ } from "./support/recalling-loop.ts";

const { parameters, ...read } = READ;
const asking = (content) => [{ role: "user", content }];

/** A model that searches once, and replies with what it got. */
const searching = {
  model: ({ messages }) =>
    messages.length > 1
      ? { text: messages.at(-1).text }
      : { calls: [{ name: "recall", input: { query: "word" } }] },
};

describe("Anthropic's tool runner", () => {
  const settings = { model: "claude-sonnet-5-5", max_tokens: 300 };

  it.each([
    ["recall", {}],
    ["recall", { stream: true, runToolsEagerly: true }],
    ["mcp__history__recall", { stream: true }],
  ])("answers %s from its own conversation, with %o", (name, mode) =>
    expectRecallInLoops(
      startAnthropic,
      (connection, options) => {
        const client = anthropic.withCompaction(new Anthropic(connection), options);
        return async (task, run) => {
          const tools = [
            { ...read, input_schema: parameters, run },
            { ...anthropic.recallTool, name },
          ];
          const runner = client.beta.messages.toolRunner({
            ...settings,
            ...mode,
            messages: asking(task),
            tools,
          });
          return (await runner).content[0].text;
        };
      },
      name,
    ),
  );

  it("searches its own messages with tools that come from another runner, and keeps a caller's own run", async () => {
    await using emulator = await startAnthropic(searching);
    const client = anthropic.withCompaction(new Anthropic({ baseURL: emulator.url, apiKey: "none" }));
    const start = (word, tools) =>
      client.beta.messages.toolRunner({ ...settings, messages: asking(`The word is ${word}.`), tools });
    const { tools } = start("plum", [anthropic.recallTool]).params;
    const [copied, set, added] = [start("quince", tools), start("quince", []), start("quince", [])];
    set.setMessagesParams((params) => ({ ...params, tools }));
    added.addTools(...tools);
    for (const runner of [copied, set]) expect((await runner).content[0].text).toContain("quince");
    added.pushMessages({
      role: "assistant",
      content: [{ type: "tool_use", id: "toolu_1", name: "recall", input: { query: "word" } }],
    });
    expect(JSON.stringify(await added.generateToolResponse())).toContain("quince");

    const own = start("quince", [{ ...anthropic.recallTool, run: () => "Mine." }]);
    expect((await own).content[0].text).toBe("Mine.");
  });
});

describe("OpenAI's runTools", () => {
  const settings = { model: "gpt-6-luna", max_completion_tokens: 300 };

  it.each([
    ["recall", false],
    ["history_recall", true],
  ])("answers %s from its own conversation, streamed: %s", (name, stream) =>
    expectRecallInLoops(
      startOpenAI,
      (connection, options) => {
        const client = openai.withCompaction(new OpenAI(connection), {
          ...options,
          namespace: ({ user }) => user,
        });
        const { runTools } = openai.recallTool;
        return (task, run) => {
          const tools = [
            { type: "function", function: { ...READ, parse: JSON.parse, function: run } },
            { ...runTools, function: { ...runTools.function, name } },
          ];
          const request = { ...settings, stream, user: crypto.randomUUID(), messages: asking(task), tools };
          return client.chat.completions.runTools(request, { maxChatCompletions: MAX_STEPS }).finalContent();
        };
      },
      name,
    ),
  );

  it("says so when the client is not wrapped", async () => {
    await using emulator = await startOpenAI(searching);
    const { completions } = new OpenAI({ baseURL: emulator.url, apiKey: "none" }).chat;
    const runner = completions.runTools({
      ...settings,
      messages: asking("Hi."),
      tools: [openai.recallTool.runTools],
    });
    await expect(runner.done()).rejects.toThrow("withCompaction()");
  });
});

describe("Gemini's automatic function calling", () => {
  const model = "gemini-3.8-flash";
  const lastText = async (chunks) =>
    (await Array.fromAsync(await chunks))
      .flatMap(({ candidates }) => candidates[0].content?.parts ?? [])
      .map(({ text = "" }) => text)
      .join("");
  const CALLS = {
    generateContent: async ({ models }, contents, config) =>
      (await models.generateContent({ model, contents, config })).text,
    generateContentStream: ({ models }, contents, config) =>
      lastText(models.generateContentStream({ model, contents, config })),
    sendMessage: async ({ chats }, message, config) =>
      (await chats.create({ model, config }).sendMessage({ message })).text,
    sendMessageStream: ({ chats }, message, config) =>
      lastText(chats.create({ model, config }).sendMessageStream({ message })),
  };

  it.each(Object.keys(CALLS))("answers recall from its own conversation in %s", (call) =>
    expectRecallInLoops(startGemini, ({ baseURL: baseUrl, apiKey, fetch }, options) => {
      const plain = new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl, fetch } });
      const client = google.withCompaction(plain, options);
      return (task, run) => {
        const reading = {
          tool: async () => ({ functionDeclarations: [{ ...read, parametersJsonSchema: parameters }] }),
          callTool: async (calls) =>
            calls
              .filter(({ name }) => name === "read")
              .map(({ args, ...call }) => ({
                functionResponse: { ...call, response: { output: run(args) } },
              })),
        };
        return CALLS[call](client, task, {
          maxOutputTokens: 300,
          tools: [reading, google.recallTool.callable],
          automaticFunctionCalling: { maximumRemoteCalls: MAX_STEPS },
        });
      };
    }),
  );

  it("says so when the client is not wrapped", async () => {
    await using emulator = await startGemini(searching);
    const plain = new GoogleGenAI({
      apiKey: "none",
      vertexai: false,
      httpOptions: { baseUrl: emulator.url },
    });
    const reply = CALLS.generateContent(plain, "Hi.", { tools: [google.recallTool.callable] });
    await expect(reply).rejects.toThrow("withCompaction()");
  });
});
