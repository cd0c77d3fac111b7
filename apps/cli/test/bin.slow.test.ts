import { execFile, execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { KEY, SERVICES, serve } from "./summary-servers.ts";
import { EXAMPLE, expectRefusal, type Run, scratch } from "./support.ts";

// These need real pipes, signals and environment variables, so they run the built program.
const BIN = fileURLToPath(new URL("../bin/contextfold.js", import.meta.url));
const LARGE = JSON.stringify({ model: "gpt-4o", input: "Hello", data: "x".repeat(3_000_000) });

function shell(script: string, cwd: string): Run {
  const env = { PATH: process.env.PATH, NODE: process.execPath, BIN };
  const command = `contextfold() { "$NODE" "$BIN" "$@"; }; ${script}`;
  const { status, stdout, stderr } = spawnSync("sh", ["-c", command], {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 24,
  });
  return { code: status ?? -1, stdout, stderr };
}

function launch(args, env = {}, nodeFlags = []) {
  const { promise, resolve } = Promise.withResolvers();
  const child = execFile(process.execPath, [...nodeFlags, BIN, ...args], { env }, (_, stdout, stderr) =>
    resolve({ code: child.exitCode, stdout, stderr }),
  );
  return Object.assign(promise, { child });
}

// No other test needs the build, so it is made here.
beforeAll(() => {
  const script = fileURLToPath(new URL("../../../scripts/run.mjs", import.meta.url));
  execFileSync(process.execPath, [script, "build"]);
});

test("prints its version", () => {
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  expect(shell('"$BIN" --version', ".")).toEqual({ code: 0, stdout: `${version}\n`, stderr: "" });
});

test("a large view arrives whole through pipes", () => {
  const { stdout } = shell("cat in | contextfold compact | cat", scratch({ in: LARGE })(""));
  expect(JSON.stringify(JSON.parse(stdout))).toBe(LARGE);
});

test("a reader that stops early is no error", () => {
  const { stderr } = shell(
    '{ contextfold compact in; echo "exit $?" >&2; } | head -c 1',
    scratch({ in: LARGE })(""),
  );
  expect(stderr).toMatch(/exit 0\n$/);
  expect(stderr).not.toMatch(/EPIPE|contextfold:/);
});

test.each(["contextfold compact --out in < in", "contextfold compact in >> in"])(
  "%s is refused",
  (script) => {
    const path = scratch({ in: LARGE });
    expectRefusal(shell(script, path("")), "never overwritten", 2);
    expect(readFileSync(path("in"), "utf8")).toBe(LARGE);
  },
);

test("a write that fails halfway leaves the old file and nothing else", () => {
  const path = scratch({ in: LARGE, view: "old" });
  expectRefusal(shell("ulimit -f 100; contextfold compact in --out view", path("")), "cannot write view");
  expect(readFileSync(path("view"), "utf8")).toBe("old");
  expect(readdirSync(path(""))).toEqual(["in", "view"]);
});

test("more items than the heap can hold are refused, not crashed on", () => {
  const path = scratch({ in: '{"role":"user","content":"Hi"}\n'.repeat(200_000) });
  const script = "export NODE_OPTIONS=--max-old-space-size=128; contextfold inspect in";
  expectRefusal(shell(script, path("")), /200,000 items.*--max-old-space-size=\d+/);
});

test.each(SERVICES.slice(0, 3))("--base-url gets none of %s's secrets", async (name, _, keyVariable) => {
  const headers = [];
  const server = createServer((request, response) => {
    headers.push(JSON.stringify([request.url, request.headers]));
    response.writeHead(403).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
  const args = ["compact", EXAMPLE, "--force", "--summarizer", `${name}:small`, "--base-url", url];
  const env = {
    [keyVariable]: KEY,
    ANTHROPIC_AUTH_TOKEN: KEY,
    OPENAI_ORG_ID: KEY,
    ANTHROPIC_CUSTOM_HEADERS: `x-gateway: ${KEY}`,
    OPENAI_CUSTOM_HEADERS: `x-gateway: ${KEY}`,
    ANTHROPIC_LOG: "debug",
    OPENAI_LOG: "debug",
    CONTEXTFOLD_API_KEY: "for-this-server",
  };
  expect(await launch(args, env)).toMatchObject({ code: 4, stdout: "" });
  expect(headers.at(-1)).toContain("for-this-server");
  expect(headers.join()).not.toContain(KEY);
});

test("Ctrl-C writes nothing", async () => {
  const { server, flags } = await serve();
  server.inject("stall", { times: Infinity });
  const path = scratch();
  const running = launch(["compact", EXAMPLE, "--force", ...flags, "--out", path("view")]);
  await vi.waitUntil(() => server.exchanges.some(({ fault }) => fault), 60_000);
  running.child.kill("SIGINT");
  expect(await running).toEqual({
    code: 130,
    stdout: "",
    stderr: expect.stringMatching(/nothing was written\n$/),
  });
  expect(readdirSync(path(""))).toEqual([]);
});
