import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { missingServers, startLlamaCpp } from "../../../scripts/local-servers/index.ts";
import { drivers, serverTarget } from "../src/index.ts";
import { CHAINING, failuresIn, harness, orphaning, runOne, skipsIn, spoiled } from "./support.ts";

const SKIPS = [
  ...CHAINING,
  "images",
  "native-compaction",
  "overflow-in-stream",
  "reasoning-after-cut",
  "recall-after-summary",
  "silent-truncation",
];

describe("on llama.cpp", () => {
  const missing = missingServers();
  let server: Awaited<ReturnType<typeof startLlamaCpp>>;
  beforeAll(async () => {
    if (!missing) server = await startLlamaCpp({ window: 4096 });
  }, 60_000);
  beforeEach(({ skip }) => skip(missing !== undefined, missing));
  afterAll(() => server?.close());

  it.each([
    ["anthropic", ["chain-unsupported"]],
    ["openai-chat", ["chain-unsupported"]],
    ["openai-responses", []],
  ])("the suite passes through %s", async (api, skips) => {
    const { results } = await harness([
      "--json",
      "--base-url",
      server.origin,
      "--model",
      server.model,
      "--target",
      api,
    ]);
    expect(failuresIn(results)).toEqual([]);
    expect(skipsIn(results)).toEqual([...SKIPS, ...skips].sort());
  });

  it("an adapter that orphans results fails, although the server accepts them", async () => {
    const target = serverTarget(spoiled(drivers.openaiChat, orphaning), {
      url: `${server.origin}/v1`,
      model: server.model,
    });
    await expect(runOne(target, "tool-loop")).rejects.toThrow(/has no call.*answered 200/s);
  });

  it("the live path passes", async () => {
    const args = [
      "--live",
      "--json",
      "--provoke-overflow",
      "--window",
      "4096",
      "--model",
      server.model,
      "--target",
      "chat",
    ];
    const env = { OPENAI_API_KEY: "none", OPENAI_BASE_URL: `${server.origin}/v1` };
    const { results } = await harness(
      [...args, "--scenario", "head-summarize,overflow-recovery,cache-reuse"],
      env,
    );
    expect(results.map(({ target, status }) => `${target} ${status}`)).toEqual(
      Array(3).fill("live/openai-chat pass"),
    );
  });
});
