import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { prose } from "../../../tests/support/text.ts";
import { expectRefusal, history, jsonLines, LIST, run, scratch } from "./support.ts";

const MODEL = "claude-sonnet-4-5";
/** Its list prices for one token. */
const PRICE = { read: 0.3e-6, write: 3.75e-6, output: 15e-6 };

async function replay(input, ...flags) {
  const { code, stdout, stderr } = await run(["replay", "--json", ...flags], { input });
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return JSON.parse(stdout);
}

const chat = (turns) =>
  JSON.stringify({
    model: MODEL,
    system: "Help.",
    messages: Array.from({ length: 2 * turns }, (_, n) => ({
      role: n % 2 ? "assistant" : "user",
      content: prose(n % 2 ? 30 : 1000, n),
    })),
  });

/** A log of Claude Code with two requests, which are this many minutes apart. */
function logWithPause(minutes, usage) {
  const entry = (index, type, more) => ({
    type,
    uuid: `${index}`,
    parentUuid: index > 0 ? `${index - 1}` : null,
    timestamp: new Date(index < 2 ? 0 : minutes * 60_000).toISOString(),
    message: { role: type, content: [{ type: "text", text: "Hello." }], ...more },
  });
  const first = { input_tokens: 0, cache_creation_input_tokens: 20_000, output_tokens: 100 };
  return jsonLines([
    entry(0, "user"),
    entry(1, "assistant", { id: "a", model: MODEL, usage: first }),
    entry(2, "user"),
    entry(3, "assistant", { id: "b", model: MODEL, usage: { ...first, ...usage } }),
  ]);
}

describe("replay", () => {
  it.each(Object.keys(LIST))("counts a request before each of the model's turns, in %s", async (format) => {
    const { requests, settings } = await replay(JSON.stringify({ [LIST[format]]: history(format, 3) }));
    expect(requests).toBe(6);
    expect(new Set(settings.map(({ share }) => share))).toEqual(new Set([1]));
  });

  it("shows what a long conversation would save, net of its summaries", async () => {
    const { without, settings } = await replay(chat(120));
    const [advised] = settings;
    expect(advised).toMatchObject({ workingSet: 30_000, share: advised.cost / without.cost, unfit: 0 });
    expect(advised.share).toBeLessThan(0.8);
    expect(advised.costs.summaries).toBeGreaterThan(0);
    expect(Object.values(advised.costs).reduce((sum, cost) => sum + cost)).toBeCloseTo(advised.cost, 9);
    expect(advised.costs.output).toBe(without.costs.output);
  });

  it("says so when contextfold would cost more", async () => {
    const { stdout } = await run(["replay", "--threshold", "4k"], { input: chat(12) });
    expect(stdout).toMatch(/contextfold costs \d+% more: \$/);
  });

  it("takes sizes and pauses from a log", async () => {
    const hit = { cache_creation_input_tokens: 0, cache_read_input_tokens: 20_000 };
    const once = 20_000 * PRICE.write + 100 * PRICE.output;
    const warm = once + 20_000 * PRICE.read + 100 * PRICE.output;
    const bills = [
      await replay(logWithPause(1, hit)),
      await replay(logWithPause(30, {})),
      await replay(logWithPause(30, hit)),
    ];
    const expected = [warm, 2 * once, warm];
    expect(bills.map(({ logged }) => logged)).toEqual(expected.map((cost) => expect.closeTo(cost, 9)));
    expect(bills.map(({ without }) => without.cost)).toEqual(expected.map((cost) => expect.closeTo(cost, 3)));
  });

  it("prices each reply of a log at its own model, and writes for an hour at their own price", async () => {
    const cache_creation = { ephemeral_1h_input_tokens: 20_000 };
    const log = logWithPause(90, { cache_creation }).replace(MODEL, "claude-haiku-4-5");
    const haiku = (20_000 * PRICE.write + 100 * PRICE.output) / 3;
    expect((await replay(log)).logged).toBeCloseTo(haiku + 20_000 * 6e-6 + 100 * PRICE.output, 9);
  });

  it("says whose prices it uses for a model that has none", async () => {
    const input = chat(2).replace(MODEL, "my-own-model");
    expect((await run(["replay"], { input })).stdout).toMatch(
      /prices of claude.*, which is not the file's own model/,
    );
  });

  it.each([
    ['[{"role":"user","content":"Hi"}]', [], "no request to replay", 1],
    [chat(1), ["--model", "my-own-model"], 'no price is known for the model "my-own-model"', 2],
    [chat(1), ["--ttl", "0"], "--ttl", 2],
    [chat(1), ["--html", "-"], "--html needs a file name", 2],
  ])("refuses bad input %#", async (input, flags, message, code) => {
    expectRefusal(await run(["replay", ...flags], { input }), message, code);
  });

  it("does not write the page over its input", async () => {
    const file = scratch({ "chat.json": chat(1) })("chat.json");
    expect((await run(["replay", file, "--html", file])).code).toBe(2);
    expect(readFileSync(file, "utf8")).toBe(chat(1));
  });
});
