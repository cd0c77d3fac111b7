import { isCompactionError } from "@contextfold/core";
import { Chat } from "@lmstudio/sdk";
import { describe, expect, test, vi } from "vitest";
import { compact, withCompaction } from "../src/index.ts";
import { chatOf, loadModel, read, SUMMARY } from "./server.ts";

async function textOf(prediction) {
  let text = "";
  for await (const { content } of prediction) text += content;
  return text;
}

test("a handle that is not wrapped loses history silently, and wrapping leaves it so", async () => {
  const { model, server } = loadModel();
  withCompaction(model);
  await model.respond(chatOf(60));
  expect(server.truncations).toBe(1);
});

describe("respond", () => {
  test.each([
    ["a Chat", () => Chat.from(chatOf(60))],
    ["an array", () => chatOf(60)],
    ["history data", () => Chat.from(chatOf(60)).getRaw()],
  ])("compacts %s and leaves it whole", async (_, make) => {
    const { model, server } = loadModel();
    const chat = make();
    const result = await withCompaction(model).respond(chat, { contextOverflowPolicy: "rollingWindow" });

    expect(result.content).toBe("Hello there, friend.");
    expect(chat).toEqual(make());
    const [sent] = server.predictions;
    expect(sent.tokens).toBeLessThan(0.8 * 4096);
    expect(sent.text).toContain(SUMMARY);
    expect(sent.text).not.toContain("ponder");
    expect(sent.messages.at(-1).content[0].text).toBe("And the last question?");
    for (const { config } of [sent, ...server.summaries])
      expect(config.contextOverflowPolicy).toBe("stopAtLimit");
  });

  test("returns the SDK's own prediction, and passes on options and callbacks", async () => {
    const { model, server } = loadModel();
    const onMessage = vi.fn();
    const prediction = withCompaction(model).respond("Hi", { temperature: 0.25, onMessage });
    expect(await textOf(prediction)).toBe("Hello there, friend.");
    expect((await prediction.result()).stats.stopReason).toBe("eosFound");
    expect(onMessage).toHaveBeenCalledOnce();
    expect(server.predictions).toMatchObject([
      { config: { temperature: 0.25 }, messages: [{ role: "user" }] },
    ]);
    expect(prediction.constructor).toBe(model.respond("Hi").constructor);
  });

  test("streams before the reply ends, and cancels at the server", async () => {
    const { model, server } = loadModel({ answer: () => ({ text: "One", hangs: true }) });
    const prediction = withCompaction(model).respond("Hi");
    for await (const _ of prediction) await prediction.cancel();
    expect(await prediction).toMatchObject({ content: "One", stats: { stopReason: "userStopped" } });
    expect(server.cancels).toBe(1);
  });

  test("cancelling during a summary stops that too, and sends nothing", async () => {
    const { model, server } = loadModel({ summarize: () => ({ hangs: true }) });
    const controller = new AbortController();
    const prediction = withCompaction(model).respond(chatOf(60), { signal: controller.signal });
    await vi.waitUntil(() => server.summaries.length > 0);
    controller.abort();
    expect(await prediction).toMatchObject({ content: "", stats: { stopReason: "userStopped" } });
    await vi.waitUntil(() => server.cancels === 1);
    expect(server.predictions).toEqual([]);
  });

  test("fails with the server's own error, or with cannot-fit before anything is sent", async () => {
    const error = new Error("The model has crashed");
    const { model, server } = loadModel({ answer: () => ({ text: "Half a", error }) });
    const wrapped = withCompaction(model);
    await expect(textOf(wrapped.respond("Hi"))).rejects.toBe(error);
    const tooLong = await wrapped.respond("word ".repeat(5000)).catch((thrown) => thrown);
    expect(isCompactionError(tooLong, "cannot-fit")).toBe(true);
    expect(server.predictions).toHaveLength(1);
  });
});

describe("overflow", () => {
  test.each([false, true])(
    "is retried once and teaches the window (thrown: %s)",
    async (throwsOnOverflow) => {
      const { model, server } = loadModel({ counts: false, tellsWindow: false, throwsOnOverflow });
      const wrapped = withCompaction(model);
      expect(await textOf(wrapped.respond(chatOf(60)))).toBe("Hello there, friend.");
      for (const content of ["A second chat.", "A third.", "A fourth."])
        await wrapped.respond([{ content }, { role: "assistant" }, ...chatOf(60).slice(1)]);
      expect(server.predictions.map(({ tokens }) => Number(tokens > 4096)).join("")).toBe("1010100");
    },
  );

  const wordy = () => loadModel({ answer: () => ({ text: "word ".repeat(1500) }) });

  test("in the middle of a reply is retried if nobody has seen it", async () => {
    const { model, server } = wordy();
    const result = await withCompaction(model).respond(chatOf(27));
    expect(result).toMatchObject({ content: "word ".repeat(1500), stats: { stopReason: "eosFound" } });
    expect(server.predictions).toHaveLength(2);
  });

  test.each([
    ["an iterator", (model) => model.respond(chatOf(27)), textOf],
    ["a callback", (model) => model.respond(chatOf(27), { onPredictionFragment() {} }), () => {}],
  ])("in the middle of a reply is reported to %s", async (_, start, watch) => {
    const { model, server } = wordy();
    const prediction = start(withCompaction(model));
    await watch(prediction);
    expect((await prediction).stats.stopReason).toBe("contextLengthReached");
    expect(server.predictions).toHaveLength(1);
  });

  test("is not blamed on a short history when the reply never ends", async () => {
    const { model, server } = loadModel({ answer: () => ({ text: "word ".repeat(5000) }) });
    expect((await withCompaction(model).respond(chatOf(14))).stats.stopReason).toBe("contextLengthReached");
    expect([server.predictions.length, server.summaries.length]).toEqual([1, 0]);
  });

  test("lowers an allowance that does not fit beside the prompt", async () => {
    const { model, server } = loadModel({ counts: false, tellsWindow: false, throwsOnOverflow: true });
    await withCompaction(model).respond(chatOf(60), { maxTokens: 4000 });
    const { config, tokens } = server.predictions.at(-1);
    expect(tokens + config.maxPredictedTokens.value).toBeLessThanOrEqual(4096);
  });
});

describe("act", () => {
  test("counts the tools that it offers", async () => {
    const { model, server } = loadModel();
    const large = { ...read, description: "It reads a file. ".repeat(300) };
    await withCompaction(model).act(chatOf(25), [large]);
    expect(server.predictions).toHaveLength(1);
    expect(server.predictions[0].tokens).toBeLessThan(0.8 * 4096);
  });
});

test("compact() is in force for later calls, in any spelling", async () => {
  const { model, server } = loadModel();
  const wrapped = withCompaction(model);
  const { report } = await compact(wrapped, { messages: chatOf(25) }, { instructions: "Keep the numbers." });
  await wrapped.respond(Chat.from(chatOf(25)));
  expect(server.summaries.at(-1).text).toContain("Keep the numbers.");
  expect(server.predictions[0].text).toContain(SUMMARY);
  expect(server.predictions[0].tokens).toBe(report.tokens);
  await expect(compact(model, { messages: [] })).rejects.toThrow("take what withCompaction()");
});

test("refuses at once what it cannot hook into, and wrong options", () => {
  const { model, client, server } = loadModel();
  const changed = Object.create(model, { respond: { value: () => {} } });
  for (const wrong of [client, { respond() {} }, changed, undefined])
    expect(() => withCompaction(wrong)).toThrow("cannot hook into this model");
  expect(() => withCompaction(model, { summary: 5 })).toThrow('"summary"');
  expect(server.predictions).toEqual([]);
});
