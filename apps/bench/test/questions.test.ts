import { describe, expect, it } from "vitest";
import { readChatSets } from "../src/questions/chats.ts";
import { askAll, quotedTurns } from "../src/sections/questions.ts";

describe("questions", () => {
  it("count a turn only if the page quotes enough words of it", () => {
    const page =
      "Opening #1.\n§ #12 user\nYeah {vocalsound} {gap} .\n§ #30 assistant, offset 9\nWe chose rubber.";
    expect(quotedTurns(page, 3)).toEqual([30]);
    expect(quotedTurns(page, 1)).toEqual([12, 30]);
  });

  it("about the casual chat are answered more often by recall than by MiniSearch", async () => {
    const [casual] = readChatSets(undefined);
    const { questions, results } = await askAll(casual, 8000);
    const [ours, ...peers] = results.map(({ answered }) => answered);
    expect(ours).toBeGreaterThan(0.9 * questions);
    expect(ours).toBeGreaterThan(Math.max(...peers));
    expect(Math.min(...peers)).toBeGreaterThan(0.5 * questions);
  });
});
