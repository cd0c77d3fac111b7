import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { expectRefusal, type Run, scratch } from "./support.ts";

// These need real pipes and redirections, so they run the built program.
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
