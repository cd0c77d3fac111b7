import { startOpenAI } from "@contextfold/emulators";
import { describe, expect, it, vi } from "vitest";
import { viewTokens } from "../src/judge/tokens.ts";
import { generateConversation } from "../src/probes/conversation.ts";
import { interval, isRight } from "../src/probes/scoring.ts";
import { measureProbes } from "../src/sections/probes.ts";

describe("a probe's reply", () => {
  const probe = { answer: "1150", wrong: ["740", "Ghent"] };
  it.each([
    ["We sold 1150.", true],
    ["**1,150** tickets", true],
    ["<think>740 or 1150?</think>1150", true],
    ["<think>1150</think>I do not know.", false],
    ["11500", false],
    ["Either 740 or 1150.", false],
    ["1150, in ghent", false],
    ["", false],
  ])("%j is right: %s", (reply, expected) => {
    expect(isRight(probe, reply)).toBe(expected);
  });

  it("has Wilson's interval", () => {
    expect(interval(8, 10)).toEqual([expect.closeTo(0.49, 2), expect.closeTo(0.943, 2)]);
    expect(interval(0, 10)).toEqual([expect.closeTo(0, 5), expect.closeTo(0.278, 2)]);
  });
});

describe("a probed conversation", () => {
  it.each([0, 1, 2, 3, 4])("holds each answer once, and no question gives it away, with seed %i", (seed) => {
    const { messages, probes } = generateConversation(seed, 5000);
    expect(viewTokens("", messages)).toBeGreaterThanOrEqual(5000);
    for (const { answer, question } of probes) {
      const has = (text) => isRight({ answer, wrong: [] }, text);
      expect(messages.filter(({ parts }) => has(parts[0].text ?? ""))).toHaveLength(1);
      expect(has(question)).toBe(false);
    }
  });
});

describe("the probes, on an emulator whose model finds whatever its prompt holds", () => {
  const { probes } = generateConversation(0, 4000);
  const model = ({ messages }) => {
    const probe = probes.find(({ question }) => messages.at(-1).text === question);
    const prompt = JSON.stringify(messages);
    return probe && { text: prompt.includes(probe.answer) ? probe.answer : "I do not know." };
  };
  async function run(window) {
    await using emulator = await startOpenAI({ window, model, log: 0 });
    const endpoint = { url: emulator.url, model: "small", params: {} };
    const { figures, targets } = await measureProbes({
      probes: { endpoint, window: 2000, conversations: 1 },
      warn: vi.fn(),
    });
    return {
      figures,
      targets,
      right: figures.map(({ answers }) => answers.filter((one) => one.isRight).length),
    };
  }

  it("score what each view holds", async () => {
    const { figures, targets, right } = await run(8000);
    const [full, trimmed, , , kept, , recalled] = right;
    expect(full).toBe(probes.length);
    expect(trimmed).toBeLessThan(kept);
    expect(kept).toBeLessThan(recalled);
    expect(figures.map(({ summaries }) => summaries.length > 0)).toEqual([
      false,
      false,
      true,
      false,
      false,
      true,
      false,
    ]);
    expect(targets).toMatchObject([{ met: true }]);
  });

  it("leave a full history unsent if the server cannot take it", async () => {
    const { figures, targets } = await run(3000);
    expect(figures[0].answers.map(({ reply }) => reply)).toEqual(probes.map(() => undefined));
    expect(targets[0].aim).toBeUndefined();
  });
});
