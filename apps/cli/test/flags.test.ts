import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { expectRefusal, history, type Run, run } from "./support.ts";

const input = JSON.stringify(history("anthropic", 8));

async function inspect(...flags: string[]): Promise<unknown> {
  return JSON.parse((await run(["inspect", "--json", ...flags], { input })).stdout);
}

function compact(variable: string, ...flags: string[]): Promise<Run> {
  return run(["compact", "--force", ...flags], { input, env: { CONTEXTFOLD_STRATEGY: variable } });
}

test.each(["16000", "16_000", "16,000", "16k", "16K"])("--window takes %s", async (text) => {
  expect(await inspect("--window", text)).toMatchObject({ window: 16_000 });
});

test.each(["", "0", "-5", "1.5", "16.000", "16,00", "1e4", "0x10", "16kb", "Infinity", "9".repeat(20)])(
  "--window refuses %j",
  async (text) => {
    expectRefusal(
      await run(["compact", `--window=${text}`]),
      `--window is "${text}", but must be a whole`,
      2,
    );
  },
);

test.each([
  ["0.5", 5000],
  ["50%", 5000],
  ["1", 10_000],
  ["3k", 3000],
])("--threshold takes %s", async (text, threshold) => {
  expect(await inspect("-w", "10k", "--threshold", text)).toMatchObject({ threshold });
});

test.each(["0", "1.5", "80", "120%", "0,8", "high"])("--threshold refuses %s", async (text) => {
  expectRefusal(await run(["compact", "--threshold", text]), `--threshold is "${text}"`, 2);
});

test("the strategy comes from the flag, else from the variable, in any letter case", async () => {
  expect((await compact("Keep-Window")).stderr).not.toContain("in place of");
  expect((await compact("")).stderr).toContain("in place of head-summarize");
  expect((await compact("wrong", "--strategy", "PROVIDER-NATIVE")).stderr).toContain(
    "in place of provider-native",
  );
});

test("a wrong strategy names where it came from, and the choices", async () => {
  expectRefusal(await compact("fast"), /CONTEXTFOLD_STRATEGY is "fast".*head-summarize, keep-window/, 2);
  expectRefusal(await compact("keep-window", "--strategy", "fast"), /--strategy is "fast".*keep-window/, 2);
});

test("other wrong usage is one line too", async () => {
  expectRefusal(await run(["compact", "--windwo", "5"]), "Did you mean --window", 2);
  expectRefusal(await run(["compact", "one", "two"]), "too many arguments", 2);
  expectRefusal(await run(["inspect", "--format", "openai"]), "openai-chat, openai-responses", 2);
});

test("does not wait for a terminal to type a conversation", async () => {
  const stdin = Object.assign(new PassThrough(), { isTTY: true });
  expectRefusal(await run(["compact"], { stdin }), "name a file", 2);
});

test.each([[["--help"]], [["compact", "--help"]], [["inspect", "-h"]]])(
  "%j has examples and limits",
  async (args) => {
    const stdout = expect.stringMatching(/Examples:.*256 MiB and 500 levels/s);
    expect(await run(args)).toEqual({ code: 0, stdout, stderr: "" });
  },
);
