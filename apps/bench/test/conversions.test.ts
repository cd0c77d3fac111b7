import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fromModelMessage, toModelMessages } from "../src/policies/ai-sdk.ts";
import { fromLangChain, toLangChain } from "../src/policies/langchain-messages.ts";
import { detectFormat, FORMATS } from "../src/transcripts/formats/index.ts";
import { Agent } from "../src/transcripts/generate.ts";
import { toTranscript } from "../src/transcripts/transcript.ts";
import { formatNamed, system, transcriptOf, user } from "./support.ts";

const text = fc.string({ unit: "grapheme", minLength: 1 });
const id = fc.string({ minLength: 1 });
const part = (type, members) => fc.record({ type: fc.constant(type), ...members }, { noNullPrototype: true });
const input = fc.dictionary(fc.constantFrom("path", "command"), fc.jsonValue({ maxDepth: 2 }));
const message = fc.oneof(
  text.map(system),
  text.map(user),
  part("result", { id, text: fc.string() }).map((result) => ({ role: "tool", parts: [result] })),
  fc
    .tuple(
      fc.array(fc.oneof(part("text", { text }), part("reasoning", { text }))),
      fc.array(part("call", { id, name: id, input })),
    )
    .map((parts) => ({ role: "assistant", parts: parts.flat() })),
);

describe("the peers' formats", () => {
  it.each([
    ["LangChain", (messages) => messages.map(toLangChain).map(fromLangChain)],
    ["the AI SDK", (messages) => toModelMessages(messages).map(fromModelMessage)],
  ])("lose nothing on the way to %s and back", async (_, convert) => {
    const property = fc.asyncProperty(fc.array(message, { maxLength: 4 }), async (messages) => {
      expect(convert(messages)).toEqual(messages);
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

describe("the providers' formats", () => {
  it.each(FORMATS)("detects and reads a generated $name conversation as it was written", (format) => {
    const messages = new Agent(1).next(60);
    const transcript = transcriptOf(messages, { format });
    expect(detectFormat(transcript.body)).toBe(format);
    expect(transcript.messages).toEqual(messages);
    expect(transcript.requests).toHaveLength(messages.filter(({ role }) => role === "assistant").length);
  });

  it.each([
    [
      "anthropic",
      {
        system: [{ type: "text", text: "Rules." }],
        messages: [
          { role: "user", content: "Task." },
          {
            role: "assistant",
            content: [
              { type: "thinking", thinking: "Thought.", signature: "sealed" },
              { type: "tool_use", id: "run", name: "run", input: { input: "ls" } },
            ],
          },
          {
            role: "user",
            content: [
              { type: "tool_result", tool_use_id: "run", content: [{ type: "text", text: "Output." }] },
              { type: "text", text: "More." },
            ],
          },
        ],
      },
    ],
    [
      "openai-responses",
      {
        instructions: "Rules.",
        input: [
          { role: "user", content: [{ type: "input_text", text: "Task." }] },
          {
            type: "reasoning",
            summary: [{ type: "summary_text", text: "Thought." }],
            encrypted_content: "sealed",
          },
          { type: "custom_tool_call", call_id: "run", name: "run", input: "ls" },
          { type: "custom_tool_call_output", call_id: "run", output: "Output." },
          { role: "user", content: "More." },
        ],
      },
    ],
    [
      "gemini",
      {
        systemInstruction: { parts: [{ text: "Rules." }] },
        contents: [
          { role: "user", parts: [{ text: "Task." }] },
          {
            role: "model",
            parts: [
              { text: "Thought.", thought: true },
              { functionCall: { name: "run", args: { input: "ls" } }, thoughtSignature: "sealed" },
            ],
          },
          {
            role: "user",
            parts: [
              { functionResponse: { name: "run", response: { output: "Output." } } },
              { text: "More." },
            ],
          },
        ],
      },
    ],
  ])("reads the system prompt, reasoning and the text after a result in %s", (name, body) => {
    const parts = [
      { type: "reasoning", text: "Thought." },
      { type: "call", id: "run", name: "run", input: { input: "ls" } },
    ];
    expect(toTranscript("test", formatNamed(name), body).messages).toEqual([
      system("Rules."),
      user("Task."),
      { role: "assistant", parts },
      { role: "tool", parts: [{ type: "result", id: "run", text: "Output." }] },
      user("More."),
    ]);
  });
});
