import { memoryStore } from "@contextfold/core";
import { generateText, isStepCount } from "ai";
import { expect, it } from "vitest";
import { recallTool } from "../src/index.ts";
import { ask, CALLS, exchange, prose, setUp } from "./support.ts";

// Gemini's provider would warn that the calls made up here are not signed.
globalThis.AI_SDK_LOG_WARNINGS = false;

const tools = { recall: recallTool };
const prune = { keepTokens: 200, minimumGain: 100 };

/** The secret is in the first result, which gets pruned. The SDK joins the two tool messages before it. */
function conversation(secret) {
  const [[first, one], [second, other]] = [exchange("a", "Nothing."), exchange("b", "Nothing.")];
  return [
    { role: "user", content: "Read the logs." },
    { role: "assistant", content: [...first.content, ...second.content] },
    one,
    other,
    ...exchange("c", `${prose(50)}the word is ${secret}. ${prose(2700)}`),
    ...["d", "e", "f"].flatMap((id) => exchange(id, prose(100))),
    { role: "assistant", content: "Done." },
    { role: "user", content: "What was the word?" },
  ];
}

/** A model that recalls once. By default it asks for the item that the first stub names. */
const recalling = (input?) => ({
  model({ messages, tools }) {
    if (messages.at(-1).role === "tool") return { text: "Found it." };
    const item = /item (\d+)/.exec(messages.map(({ text }) => text).join())?.[1];
    return { calls: [{ name: tools[0].name, input: input ?? { item } }] };
  },
});

const outputOf = ([step]) => step.toolResults[0].output;

it.each([
  ["anthropic", "generateText"],
  ["responses", "streamText"],
  ["gemini", "streamText"],
])("fetches the item that a stub names, on %s in %s", async (api, call) => {
  const { model, emulator, sent, refusals } = await setUp(api, { prune }, recalling());
  const instructions = ["Be brief.", "Be kind."].map((content) => ({ role: "system", content }));
  const steps = await CALLS[call]({
    model,
    tools,
    instructions,
    messages: conversation("plum"),
    stopWhen: isStepCount(2),
  });

  const first = JSON.stringify(emulator.exchanges[0].body);
  expect(first).not.toContain("plum");
  expect(first).toMatch(/item 4[^\]]*recall|recall[^\]]*item 4/);
  expect(outputOf(steps)).toContain("the word is plum");
  expect(steps[0].toolCalls[0].input).toEqual({ item: "4" });
  expect(sent().split("the word is plum")).toHaveLength(2);
  expect(refusals()).toEqual([]);
});

it("keeps concurrent conversations and tenants apart when their call ids are the same", async () => {
  const namespace = ({ headers }) => headers["x-tenant"];
  const { wrap, plain } = await setUp("chat", { prune, namespace }, recalling({ query: "the word" }));
  const sameIds = async (...request) =>
    new Response((await (await fetch(...request)).text()).replace(/"call_\w+"/g, '"call_0"'));
  const model = wrap(plain(undefined, { fetch: sameIds }));
  const secrets = ["plum", "quince", "medlar"];
  const runs = await Promise.all(
    secrets.map((secret) =>
      ask({ model, tools, headers: { "x-tenant": secret }, messages: conversation(secret) }),
    ),
  );
  expect(runs.map(([step]) => step.toolCalls[0].toolCallId)).toEqual(["call_0", "call_0", "call_0"]);
  expect(runs.map((steps) => secrets.filter((secret) => outputOf(steps).includes(secret)))).toEqual(
    secrets.map((secret) => [secret]),
  );
  // The question is still in view, so only a search that knows the tenant's checkpoint leaves it out.
  for (const steps of runs) expect(outputOf(steps)).not.toContain("What was the word?");
});

it("answers a call that was approved later", async () => {
  const { model } = await setUp("anthropic", { prune }, recalling());
  const settings = { model, tools, maxOutputTokens: 400, toolApproval: () => "user-approval" };
  const messages = conversation("plum");
  const asked = await generateText({ ...settings, messages });
  expect(JSON.stringify(asked.responseMessages)).not.toContain("plum");
  const { approvalId } = asked.content.find(({ type }) => type === "tool-approval-request");
  const approval = {
    role: "tool",
    content: [{ type: "tool-approval-response", approvalId, approved: true }],
  };
  const stored = JSON.parse(JSON.stringify([...messages, ...asked.responseMessages, approval]));
  const { responseMessages } = await generateText({ ...settings, messages: stored });
  expect(responseMessages[0].content[0].output.value).toContain("the word is plum");
});

it("tells the model of its mistakes, under any name, and takes no answer from it", async () => {
  const { model } = await setUp("anthropic", {}, recalling({ item: "99", contextfoldTicket: "Made up." }));
  expect(outputOf(await ask({ model, tools: { history: recallTool }, prompt: "Hello." }))).toMatch(
    /no such item/,
  );
});

it("makes a failure of the store the tool's, and keeps the reply", async () => {
  let finds = 0;
  const find = async () => (++finds === 2 ? Promise.reject(new Error("Down.")) : undefined);
  const { model } = await setUp(
    "anthropic",
    { store: { ...memoryStore(), find } },
    recalling({ query: "Hello" }),
  );
  const [{ content }] = await ask({ model, tools, prompt: "Hello." });
  expect(content.at(-1)).toMatchObject({ type: "tool-error", error: { code: "store-failed" } });
});

it("leaves another tool of its name alone", async () => {
  const { model } = await setUp("anthropic", {}, recalling({ item: "0" }));
  const own = [{ type: "function", name: "recall", inputSchema: { type: "object" } }];
  const prompt = [{ role: "user", content: [{ type: "text", text: "Hello." }] }];
  const { content } = await model.doGenerate({ prompt, tools: own });
  expect(content).toMatchObject([{ input: '{"item":"0"}' }]);
});

it("says so when the model lacks the middleware", async () => {
  const { plain } = await setUp("anthropic", {}, recalling({ item: "0" }));
  const [{ content }] = await ask({ model: plain(), tools, prompt: "Hello." });
  expect(content.at(-1).error.message).toMatch(/wrapped with compactionMiddleware/);
});
