import { readFileSync, writeFileSync } from "node:fs";
import { startOpenAI } from "@contextfold/emulators";
import { describe, expect, test } from "vitest";
import { KEY, SERVICES, SUMMARY, serve } from "./summary-servers.ts";
import { expectRefusal, history, run, scratch } from "./support.ts";

const input = JSON.stringify(history("anthropic", 20));

describe.each(SERVICES)("%s", (name, start, keyVariable, urlVariable) => {
  const args = ["compact", "--force", "--summarizer", `${name}:small`];

  test("summarizes a file of any format", async () => {
    const { server } = await serve(start);
    const env = { [keyVariable]: KEY, [urlVariable]: server.url };
    const { code, stdout, stderr } = await run(args, {
      input: JSON.stringify(history("openai-responses", 20)),
      env,
    });
    expect(code).toBe(0);
    expect(JSON.stringify(JSON.parse(stdout))).toContain(SUMMARY);
    expect(stderr).toMatch(/^Summarizing with small: call 1.*Summarizer +\d+ calls?, .*a summary stands in/s);
    expect(stderr).not.toMatch(/\r/);
  });

  test("names a missing key before it reads or sends anything", async () => {
    const { server } = await serve(start);
    const env = { [keyVariable]: " ", [urlVariable]: server.url };
    expectRefusal(await run(args, { input: "not JSON", env }), keyVariable, 2);
    expect(server.exchanges).toEqual([]);
  });

  // Above the ceiling, then between the threshold and the ceiling.
  test.each(["--window=1500", "--window=100k --threshold=1500"])(
    "reports a failure with %s",
    async (flags) => {
      const { server } = await serve(start);
      const error = { message: `Key ${KEY} is \u001b[2Jnot valid` };
      server.inject({ status: 401, body: { error } }, { times: Infinity });
      const { code, stdout, stderr } = await run(
        ["compact", "--summarizer", `${name}:small`, ...flags.split(" ")],
        {
          input,
          env: { [keyVariable]: KEY, [urlVariable]: server.url },
        },
      );
      expect({ code, stdout }).toEqual({ code: 4, stdout: "" });
      expect(stderr).toContain("failed: HTTP 401: Key [key] is \\u001b[2Jnot valid");
    },
  );
});

test("a model's name may hold colons and slashes, and --instructions compacts under the threshold", async () => {
  const { server, turns } = await serve();
  const args = [
    "compact",
    "-w",
    "200k",
    "--summarizer",
    "openai:hf.co/a/b:Q4",
    "--base-url",
    `${server.url}/`,
  ];
  const env = { CONTEXTFOLD_STRATEGY: "keep-window" };
  expect((await run([...args, "--instructions", " "], { input })).stderr).toContain("Not compacted");
  expect(server.exchanges).toEqual([]);
  expect((await run([...args, "--instructions", "Keep the paths."], { input, env })).stdout).toContain(
    SUMMARY,
  );
  expect(turns.at(-1)).toEqual({ model: "hf.co/a/b:Q4", prompt: expect.stringContaining("Keep the paths.") });
});

test("--summarizer-window keeps every call inside a small model", async () => {
  const { server, turns, flags } = await serve(startOpenAI, { window: 2000 });
  const { code, stderr } = await run(["compact", "--force", ...flags, "--summarizer-window", "2k"], {
    input,
  });
  expect(code).toBe(0);
  expect(server.exchanges.filter(({ refusal }) => refusal?.kind === "overflow")).toEqual([]);
  expect(stderr.match(/^Summarizing/gm).length).toBeLessThan(turns.length);
});

test("on a terminal, progress is one line that is cleared", async () => {
  const { flags } = await serve();
  const { stderr } = await run(["compact", "--force", ...flags], {
    input,
    isTTY: true,
    env: { NO_COLOR: "1" },
  });
  expect(stderr.replaceAll("\r\u001b[K", "|")).toMatch(/^(\|Summarizing[^|\n]+)+\|standard input/);
});

test("a summary that is cut off, or a server that is down, leaves the old file", async () => {
  const { server, flags } = await serve(startOpenAI, { answer: { text: "The user", stop: "length" } });
  const path = scratch({ view: "old" });
  const compact = () => run(["compact", "--force", ...flags, "--out", path("view")], { input });
  expect(await compact()).toMatchObject({ code: 4, stderr: expect.stringContaining("cut off") });
  server.inject("drop", { times: Infinity });
  expect(await compact()).toMatchObject({
    code: 4,
    stderr: expect.stringMatching(/failed: .*(closed|reset)/i),
  });
  expect(readFileSync(path("view"), "utf8")).toBe("old");
});

describe("--prompt-file", () => {
  const text = "\ufeffRésumez.\r\nBriefly.\r\n";
  test.each([
    ["UTF-8", Buffer.from(text)],
    ["UTF-16LE", Buffer.from(text, "utf16le")],
    ["UTF-16BE", Buffer.from(text, "utf16le").swap16()],
  ])("replaces the prompt with a file in %s", async (_, bytes) => {
    const { turns, flags } = await serve();
    const path = scratch();
    writeFileSync(path("prompt"), bytes);
    await run(["compact", "--force", ...flags, "--prompt-file", path("prompt")], { input });
    expect(turns[0].prompt).toMatch(/^Résumez\.\nBriefly\.\n/);
  });

  test("refuses a file that is no prompt, and never overwrites it", async () => {
    const { server, flags } = await serve();
    const path = scratch({ blank: "\ufeff \r\n", large: "x".repeat(65_537), good: "Summarize." });
    const compact = (name, ...more) =>
      run(["compact", ...flags, "--prompt-file", path(name), ...more], { input });
    expectRefusal(await compact("blank"), "blank: the prompt is empty");
    expectRefusal(await compact("large"), "large: it is larger than the limit of 64 KiB");
    expectRefusal(await compact("absent"), "absent: no such file");
    expectRefusal(await compact("good", "--out", path("good")), "never overwritten", 2);
    expect(server.exchanges).toEqual([]);
  });
});

test.each(["--base-url", "--instructions", "--prompt-file", "--summarizer-window"])(
  "%s says that it needs --summarizer",
  async (flag) => {
    expectRefusal(await run(["compact", flag, "4096"], { input }), `${flag} needs --summarizer`, 2);
  },
);

test("wrong usage is refused before any request, and quotes no secret", async () => {
  const { server, flags } = await serve();
  const refuses = async (args, message, env = {}, code = 2) => {
    const result = await run(["compact", ...flags, ...args], { input, env });
    expectRefusal(result, message, code);
    expect(result.stderr).not.toContain(KEY);
  };
  for (const choice of ["small", "openai:", "ollama:qwen3:8b"])
    await refuses(["--summarizer", choice], "PROVIDER is anthropic, openai or google");
  await refuses(["--strategy", "keep-window"], "writes no summary");
  await refuses(["--threshold", "1k"], "--window");
  await refuses(["--base-url", server.url.replace("http://", "")], "starts with http://");
  await refuses(["--base-url", `${server.url}?key=${KEY}`], "no user name, password, query");
  await refuses([`--api-key=${KEY}`], "unknown option '--api-key'");
  await refuses([], "CONTEXTFOLD_API_KEY holds", { CONTEXTFOLD_API_KEY: `${KEY}\n${KEY}` });
  await refuses(["--force", "--out", scratch()("absent/view")], "cannot write", {}, 1);
  expect(server.exchanges).toEqual([]);
});
