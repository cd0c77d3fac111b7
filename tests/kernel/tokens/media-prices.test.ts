import { anthropic } from "@contextfold/anthropic";
import { createCompactor } from "@contextfold/core";
import { drivers } from "@contextfold/harness";
import { openaiChat, openaiResponses } from "@contextfold/openai";
import { describe, expect, it } from "vitest";

function png(width, height) {
  const header = Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR........", "latin1");
  header.writeUInt32BE(width, 16);
  header.writeUInt32BE(height, 20);
  return header.toString("base64");
}

describe.each([
  [
    "anthropic",
    anthropic,
    drivers.anthropic,
    [
      ["claude-opus-5-5", 1000, 1000, 1296],
      ["claude-opus-5-5", 4000, 3000, 4784],
      ["claude-haiku-4-5", 4000, 3000, 1568],
      ["claude-opus-4-7", 5152, 280, 460],
    ],
  ],
  [
    "openai-chat",
    openaiChat,
    drivers.openaiChat,
    [
      ["gpt-4o", 1024, 1024, 765],
      ["gpt-4o", 2048, 4096, 1105],
      ["gpt-6-luna", 1024, 1024, 1229],
    ],
  ],
  [
    "openai-responses",
    openaiResponses,
    drivers.openaiResponses,
    [
      ["gpt-6-luna", 320, 320, 120],
      ["a-local-model", 4000, 3000, 3000],
    ],
  ],
])("the price of an image on %s", (_, provider, driver, cases) => {
  // One compactor for all, since a price must not stick to an item when the model changes.
  const compactor = createCompactor({ provider: provider(), window: 100_000 });
  const pictures = new Map();
  const tokensOf = async (model, items) =>
    (await compactor.prepare(driver.request({ model, items, system: "s", tools: [] }))).report.tokens;

  it.each(cases)("follows the formula for %s at %i by %i", async (model, width, height, tokens) => {
    const data = png(width, height);
    if (!pictures.has(data)) pictures.set(data, driver.user("Look.", data));
    expect((await tokensOf(model, pictures.get(data))) - (await tokensOf(model, driver.user("Look.")))).toBe(
      tokens,
    );
  });
});
