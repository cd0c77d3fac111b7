import { expect, test } from "vitest";
import type { Breakdown } from "../src/breakdown.ts";
import { FORMAT_NAMES } from "../src/formats.ts";
import { EXAMPLE, history, jsonLines, run } from "./support.ts";

async function breakdownOf(items: unknown): Promise<Breakdown> {
  return JSON.parse((await run(["inspect", "--json"], { input: JSON.stringify(items) })).stdout);
}

test("shows the size, roles, tools and largest items of the example", async () => {
  const { code, stdout, stderr } = await run(["inspect", EXAMPLE, "-w", "100k"]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toMatch(
    /█.*│.*of the window.*By role.*tool results.*By tool.*read_file.*Largest.*No broken/s,
  );
});

test.each(FORMAT_NAMES)(
  "--json has one shape, with tool results apart from the user's words, in %s",
  async (format) => {
    const breakdown = await breakdownOf(history(format, 3));
    const number = expect.any(Number);
    expect({ ...breakdown, largest: breakdown.largest.slice(0, 1) }).toEqual({
      format,
      model: null,
      items: 12,
      tokens: Object.values(breakdown.roles).reduce((total, tokens) => total + tokens),
      window: null,
      ceiling: null,
      threshold: null,
      roles: {
        preamble: 0,
        system: 0,
        user: number,
        assistant: number,
        reasoning: 0,
        toolCalls: number,
        toolResults: number,
      },
      tools: [{ name: "read", calls: 3, tokens: number, callTokens: number, resultTokens: number }],
      largest: [
        {
          item: 2,
          tokens: number,
          role: "toolResults",
          tool: "read",
          preview: expect.stringMatching(/^A line.{0,114}$/),
        },
      ],
      brokenPairs: [],
    });
    expect(breakdown.roles.toolResults).toBeGreaterThan(10 * breakdown.roles.user);
  },
);

test("lists broken pairs", async () => {
  const items = history("openai-chat", 2).filter((_, index) => index !== 2 && index !== 5);
  expect((await breakdownOf(items)).brokenPairs).toEqual([
    { item: 1, problem: "unanswered-call", id: "call_0", tool: "read" },
    { item: 4, problem: "orphaned-result", id: "call_1", tool: null },
  ]);
  const { stdout } = await run(["inspect"], { input: jsonLines(items) });
  expect(stdout).toMatch(/item 1 \(line 2\) +call without a result +read call_0/);
});

test("works without a window or any items", async () => {
  const { code, stdout } = await run(["inspect"], { input: '{"messages":[]}' });
  expect(code).toBe(0);
  expect(stdout).toMatch(/0 tokens.*pass --window/s);
});
