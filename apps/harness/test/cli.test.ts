import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startOpenAI } from "@contextfold/emulators";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { harness, KEY, providers, started } from "./support.ts";

function onServer({ url }, scenarios) {
  return ["--base-url", url, "--model", "m", "--target", "chat", "--scenario", scenarios];
}

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "contextfold-harness-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

describe("the command line", () => {
  it("prints a matrix of the chosen scenarios and targets, with the reasons for skips", async () => {
    const { code, stdout, stderr } = await harness(["--target", "openai", "--scenario", "passthrough,chain"]);
    expect(stdout).toMatchInlineSnapshot(`
      "             emulated  emulated
                   openai    openai
                   chat      responses
      passthrough  pass      pass
      chain        skip      pass

      Skipped
        chain: this API or adapter has no chaining

      3 passed, 0 failed, 1 skipped
      "
    `);
    expect([code, stderr]).toEqual([0, "emulated/openai-chat .s\nemulated/openai-responses ..\n"]);
  });

  it("lists the scenarios", async () => {
    expect((await harness(["list"])).stdout).toMatch(/^overflow-recovery +a real overflow/m);
  });

  it.each([
    ["--scenario nonesuch", /No scenario matches "nonesuch". Choose from connection/],
    ["--target live", /No target matches "live"/],
    ["--base-url 127.0.0.1:1", /starts with http/],
    ["--base-url http://127.0.0.1:1", /needs --model/],
    ["--base-url http://127.0.0.1:1?key=secret --model m", /^(?!.*secret).*without a query/],
    ["--base-url http://127.0.0.1:1 --model m --key-variable UNSET", /a variable that is set/],
    ["--live", /set ANTHROPIC_API_KEY or OPENAI_API_KEY or GEMINI_API_KEY/],
    ["--live --dry-run --model m", /PROVIDER=NAME/],
    ["--live --dry-run --base-url http://127.0.0.1:1", /choose one provider/],
    ["--provoke-overflow", /needs --live/],
    ["--max-tokens lots", /number of tokens/],
    [`--junit ${import.meta.filename}/report.xml`, /Cannot write/],
  ])("refuses %s", async (line, message) => {
    expect(await harness(["run", ...line.split(" ")])).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });

  it.each([
    [
      "does not know the model",
      { status: 404, body: { error: { message: "No such model." } } },
      /answered 404.*No such model/,
    ],
    ["answers with a web page", { status: 200, body: "<html>Sign in</html>" }, /answered 200: <html>/],
    ["stalls", "stall", /took over 0.5 seconds/],
  ])("fails once, and skips the rest, on a server that %s", async (_, fault, reason) => {
    const emulator = await started(startOpenAI);
    emulator.inject(fault, { times: Infinity });
    const limit = fault === "stall" ? ["--timeout", "0.5"] : [];
    const { code, results } = await harness(["--json", ...onServer(emulator, "images"), ...limit]);
    expect(results).toMatchObject([
      { scenario: "connection", status: "fail", reason: expect.stringMatching(reason) },
      { scenario: "images", status: "skip", reason: "the connection scenario failed" },
    ]);
    expect(code).toBe(1);
  });

  it("hides a key that is no valid header, and one in the path", async () => {
    const emulator = await started(startOpenAI);
    const args = ["--model", "m", "--target", "chat", "--scenario", "connection", "--base-url"];
    const runs = [
      await harness([...args, emulator.url, "--key-variable", "MINE"], { MINE: `${KEY}\nmore` }),
      await harness([...args, emulator.url.replace("/v1", `/${KEY}/v1`)]),
    ];
    for (const { code, stdout } of runs) expect([code, stdout.includes(KEY)]).toEqual([1, false]);
  });

  it("reports what it has when it is interrupted", async () => {
    const interrupt = new AbortController();
    const emulator = await started(startOpenAI, {
      model: ({ messages }) => void (messages.length > 5 && interrupt.abort()),
    });
    const args = ["--json", ...onServer(emulator, "passthrough,tool-loop,pin")];
    const { code, results } = await harness(args, {}, interrupt.signal);
    expect([code, ...results.map(({ status }) => status)]).toEqual([1, "pass", "fail", "skip"]);
  });

  it("sends a server nothing that the environment holds for the provider", async () => {
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "x-gateway: mine");
    vi.stubEnv("OPENAI_PROJECT_ID", "mine");
    onTestFinished(() => void vi.unstubAllEnvs());
    const emulator = await started(startOpenAI);
    const { code } = await harness(onServer(emulator, "connection"));
    expect([
      code,
      emulator.exchanges.flatMap(({ headers }) => Object.values(headers)).includes("mine"),
    ]).toEqual([0, false]);
  });

  it("reports a failure in every format, as text and without the key", async () => {
    const emulator = await started(startOpenAI);
    const message = `Bad key ${KEY}, or ${KEY.slice(0, 12)}***. </failure> | \x1b[2J`;
    emulator.inject(
      { status: 401, body: { error: { message } } },
      { times: Infinity, when: ({ body }) => body && !JSON.stringify(body).includes("Say hello") },
    );
    const folder = scratch();
    const [junit, markdown] = [join(folder, "new/report.xml"), join(folder, "report.md")];
    const args = [...onServer(emulator, "keep-window,images,chain"), "--key-variable", "MINE"];
    const terminal = await harness([...args, "--junit", junit, "--markdown", markdown], { MINE: KEY });
    const json = await harness([...args, "--json"], { MINE: KEY });

    expect([terminal.code, json.code]).toEqual([1, 1]);
    // A bad key is no reason to skip what the server could not be asked about.
    expect(json.results.map(({ status }) => status)).toEqual(["fail", "fail", "skip"]);
    expect(json.results[0].failure.sent).toMatchObject({
      path: "/v1/chat/completions",
      status: 401,
      body: { model: "m" },
    });
    expect(terminal.stdout).toMatch(
      /FAIL local\/openai-chat keep-window\n +expected: .*\n +actual: .*Bad key \[key\].*\n +sent: /,
    );
    const [xml, page] = [junit, markdown].map((path) => readFileSync(path, "utf8"));
    expect(xml).toContain('tests="3" failures="2" skipped="1"');
    expect(xml.match(/<\/failure>/g)).toHaveLength(2);
    expect(page).toContain("| keep-window | **FAIL** |");
    for (const text of [terminal.stdout, terminal.stderr, json.stdout, xml, page]) {
      expect(text).not.toContain(KEY.slice(0, 8));
      expect(text).not.toContain("\x1b");
    }
  });
});

describe("the live path, pointed at the emulators", () => {
  it("is not taken just because keys are set, nor in a dry run", async () => {
    const { env, exchanges } = await providers();
    const { results } = await harness(["--json", "--scenario", "passthrough"], env);
    expect(results.map(({ target }) => target.split("/")[0])).toEqual(Array(5).fill("emulated"));
    const dry = await harness(
      ["--live", "--dry-run", "--scenario", "pin", "--model", "openai=gpt-6-sol"],
      env,
    );
    expect([dry.code, dry.stdout]).toEqual([
      0,
      expect.stringMatching(/live\/openai-chat with gpt-6-sol: [\d,]{5}.*hard cap/s),
    ]);
    expect(exchanges()).toEqual([]);
  });

  it("provokes an overflow on request, with the chosen model", async () => {
    const { env, anthropic } = await providers();
    const args = [
      "--live",
      "--json",
      "--provoke-overflow",
      "--window",
      "16k",
      "--target",
      "anthropic",
      "--model",
      "claude-x",
      "--scenario",
      "overflow-recovery",
    ];
    expect((await harness(args, env)).results).toMatchObject([{ target: "live/anthropic", status: "pass" }]);
    expect(anthropic.exchanges[1]).toMatchObject({
      body: { model: "claude-x" },
      refusal: { kind: "overflow" },
    });
  });

  it("waits out a rate limit", async () => {
    const { env, anthropic } = await providers();
    anthropic.inject({ status: 429, body: {}, headers: { "retry-after": "0" } }, { times: 3 });
    const { results } = await harness(
      ["--live", "--json", "--target", "anthropic", "--scenario", "head-summarize"],
      env,
    );
    expect([results[0].status, anthropic.exchanges.filter(({ status }) => status === 429).length]).toEqual([
      "pass",
      3,
    ]);
  });

  it("does not start above the cap, and stays under it when the server runs every request twice", async () => {
    const { env, anthropic, exchanges, tokens } = await providers();
    const args = [
      "--live",
      "--json",
      "--target",
      "anthropic",
      "--scenario",
      "tool-loop,pruning",
      "--max-tokens",
    ];
    const refused = await harness([...args, "1000"], env);
    expect([refused.code, exchanges()]).toEqual([2, []]);

    const [, cap] = /needs --max-tokens (\d+)/.exec(refused.stderr);
    let count = 0;
    anthropic.inject("drop", {
      times: Infinity,
      when: ({ endpoint }) => endpoint === "generate" && count++ % 2 === 0,
    });
    const { code, results } = await harness([...args, cap], env);
    expect([code, ...results.map(({ status }) => status)]).toEqual([1, "fail", "skip"]);
    expect(2 * tokens()).toBeLessThanOrEqual(Number(cap));
  });
});
