import { Chat } from "@lmstudio/sdk";
import { describe, expect, test } from "vitest";
import { withCompaction } from "../src/index.ts";
import { loadModel, read, SUMMARY } from "./server.ts";

describe("act", () => {
  test.each(
    ["head-summarize", "keep-window", "provider-native"].flatMap((strategy) => [
      [strategy, false],
      [strategy, true],
    ]),
  )("runs 500 steps with %s (streamed: %s)", async (strategy, isStreamed) => {
    let step = 0;
    const { model, server } = loadModel({
      answer: () =>
        ++step > 500
          ? { text: "Done." }
          : { text: "Next.", call: { id: `${step}`, name: "read", arguments: { path: `src/${step}.ts` } } },
    });
    const chat = Chat.from("Read every file.");
    const [messages, fragments] = [[], []];
    const { rounds } = await withCompaction(model, { strategy }).act(chat, [read], {
      onMessage: (message) => messages.push(message),
      ...(isStreamed && { onPredictionFragment: (fragment) => fragments.push(fragment) }),
    });

    expect([rounds, server.predictions.length, messages.length, chat.length]).toEqual([501, 501, 1001, 1]);
    expect(fragments).toHaveLength(isStreamed ? 501 : 0);
    expect(server.truncations).toBe(0);
    for (const [index, { tokens, text, messages }] of server.predictions.entries()) {
      expect(tokens).toBeLessThan(4096);
      expect(text).toContain('"Read every file."');
      if (index > 0) expect(messages.at(-1).content[0].content).toContain(`src/${index}.ts`);
    }
    expect(server.predictions.at(-1).text.includes(SUMMARY)).toBe(strategy !== "keep-window");
  });
});
