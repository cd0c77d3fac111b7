import { aiSdk } from "@contextfold/ai-sdk";
import { anthropic } from "@contextfold/anthropic";
import { createCompactor } from "@contextfold/core";
import { gemini, geminiInteractions } from "@contextfold/google";
import { lmstudio } from "@contextfold/lmstudio";
import { openaiChat, openaiResponses } from "@contextfold/openai";
import { MockLanguageModelV4 } from "ai/test";
import { describe, expect, it } from "vitest";
import { call, render } from "../../support/conversation.ts";
import { chat, contents, messages, responses } from "../../support/dialects/index.ts";

const steps = [{ user: "Read it." }, { calls: [call(1, 5)] }];
const text = (text) => [{ type: "text", text }];
const asked = { role: "user", content: "Read it." };

/** One exchange with a tool, as each API and framework writes it. */
const HISTORIES = {
  Anthropic: render(messages, steps),
  "Chat Completions": render(chat, steps),
  Responses: render(responses, steps),
  generateContent: render(contents, steps),
  Interactions: [
    { type: "user_input", content: text("Read it.") },
    { type: "function_call", id: "a", name: "read", arguments: {} },
    { type: "function_result", call_id: "a", name: "read", result: "Done." },
  ],
  "model messages": [
    { role: "user", content: text("Read it.") },
    { role: "assistant", content: [{ type: "tool-call", toolCallId: "a", toolName: "read", input: {} }] },
    {
      role: "tool",
      content: [
        { type: "tool-result", toolCallId: "a", toolName: "read", output: { type: "text", value: "Done." } },
      ],
    },
  ],
  "LM Studio": [
    { role: "user", content: text("Read it.") },
    {
      role: "assistant",
      content: [{ type: "toolCallRequest", toolCallRequest: { type: "function", name: "read" } }],
    },
    { role: "tool", content: [{ type: "toolCallResult", content: "Done." }] },
  ],
  "UI messages": [{ id: "1", role: "user", parts: text("Read it.") }],
  "@openai/agents": [
    { type: "function_call", callId: "a", name: "read", arguments: "{}" },
    { type: "function_call_result", callId: "a", name: "read", output: { type: "text", text: "Done." } },
  ],
  LangChain: [
    { lc: 1, type: "constructor", id: ["langchain_core", "messages", "HumanMessage"], kwargs: asked },
  ],
  "LangChain's": [{ type: "human", data: { content: "Read it." } }],
  Converse: [
    { role: "user", content: [{ text: "Read it." }] },
    { role: "assistant", content: [{ toolUse: { toolUseId: "a", name: "read", input: {} } }] },
  ],
};

const block = { type: "hologram", frames: 3 };
const inMessage = { role: "user", content: [block] };

describe.each([
  ["Anthropic", anthropic(), "messages", [inMessage]],
  ["Chat Completions", openaiChat(), "messages", [inMessage]],
  ["Responses", openaiResponses(), "input", [inMessage, { type: "hologram_call", id: "h" }]],
  ["generateContent", gemini(), "contents", [{ role: "user", parts: [{ hologram: { frames: 3 } }] }]],
  ["Interactions", geminiInteractions(), "input", [{ type: "user_input", content: [block] }, block]],
  ["model messages", aiSdk(new MockLanguageModelV4()), "prompt", [inMessage]],
  ["LM Studio", lmstudio(), "messages", [inMessage]],
])("the format for %s", (own, provider, list, future) => {
  const compactor = createCompactor({ provider, window: 8000, summarizer: false });
  const expectRefusal = async (request, message) => {
    const results = [
      compactor.prepare(request),
      compactor.inspect(request),
      compactor.recall(request, { query: "it" }),
    ];
    for (const { reason } of await Promise.allSettled(results))
      expect(reason).toMatchObject({ code: "invalid-request", message: expect.stringMatching(message) });
  };

  it.each(Object.keys(HISTORIES).filter((name) => name !== own))("refuses a history of %s", (name) =>
    // Gemini's formats refuse any other at its first message, before an item that shows which it is.
    expectRefusal(
      { [list]: HISTORIES[name] },
      provider.format.name.startsWith("gemini") ? `${name}|"content" in place` : name,
    ),
  );

  it("refuses a history under another API's name for it", async () => {
    for (const other of ["messages", "input", "contents"].filter((name) => name !== list))
      await expectRefusal({ [other]: HISTORIES[own] }, list);
  });

  it("passes on its own history, with types that it does not know", async () => {
    const request = { [list]: [...HISTORIES[own], ...future] };
    expect((await compactor.prepare(request)).request).toEqual(request);
  });
});

it("takes no empty member for a sign of another format", async () => {
  const request = { messages: [{ ...asked, tool_calls: [], tool_call_id: null, parts: [] }] };
  const { prepare } = createCompactor({ provider: anthropic(), window: 8000 });
  expect((await prepare(request)).request).toEqual(request);
});
