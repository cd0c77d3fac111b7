import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { missingServers, startOllama } from "../../../scripts/local-servers/index.ts";
import { CHAINING, failuresIn, harness, skipsIn } from "./support.ts";

const SKIPS = [
  ...CHAINING,
  ...["overflow-in-stream", "overflow-recovery", "overflow-streamed", "overflow-twice"],
  ...["cache-reuse", "model-calls", "native-compaction", "reasoning-after-cut", "recall-after-summary"],
];

describe("on Ollama", () => {
  const missing = missingServers();
  let server: Awaited<ReturnType<typeof startOllama>>;
  beforeAll(async () => {
    if (!missing) server = await startOllama({ window: 4096 });
  }, 60_000);
  beforeEach(({ skip }) => skip(missing !== undefined, missing));
  afterAll(() => server?.close());

  it.each([
    ["anthropic", ["chain-unsupported", "exact-count"]],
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
});
