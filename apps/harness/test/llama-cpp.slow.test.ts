import { expect, it } from "vitest";
import { startLlamaCpp } from "../../../scripts/local-servers/index.ts";
import { drivers, serverTarget } from "../src/index.ts";
import { suiteOn } from "./real-server.ts";
import { CHAINING, EMULATOR_ONLY, failuresIn, harness, orphaning, runOne, spoiled } from "./support.ts";

const SKIPS = [
  ...CHAINING,
  ...EMULATOR_ONLY,
  ...["cleared-results", "native-pin"],
  "images",
  "native-compaction",
  "overflow-in-stream",
  "reasoning-after-cut",
  "recall-after-summary",
  "silent-truncation",
];

const server = suiteOn(startLlamaCpp, {
  anthropic: [...SKIPS, "chain-unsupported", "deferred-tools"],
  "openai-chat": [...SKIPS, "chain-unsupported", "deferred-tools"],
  "openai-responses": SKIPS,
});

it.each(["anthropic", "openai-chat", "openai-responses"])(
  "the suite passes through the proxy on %s",
  async (api) => {
    const { results } = await harness([
      "--json",
      "--proxy",
      "--base-url",
      server.origin,
      "--model",
      server.model,
      "--target",
      api,
    ]);
    expect(failuresIn(results)).toEqual([]);
    expect(results.filter(({ status }) => status === "pass").length).toBeGreaterThanOrEqual(20);
  },
);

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
