import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { FORMAT_NAMES } from "../src/formats.ts";
import { EXAMPLE, expectRefusal, history, jsonLines, LIST, run, scratch } from "./support.ts";

const LONG = JSON.stringify(history("anthropic", 12));

test("compacts the example and gives an account of it", async () => {
  const { code, stdout, stderr } = await run(["compact", EXAMPLE, "--window", "16000"]);
  const given = JSON.parse(readFileSync(EXAMPLE, "utf8"));
  const view = JSON.parse(stdout);
  expect(code).toBe(0);
  expect({ ...view, messages: [] }).toEqual({ ...given, messages: [] });
  expect(view.messages.length).toBeLessThan(given.messages.length);
  expect(stderr).toMatch(/Before .* tokens .*\n +After .* tokens .*\n.*window 16,000/);
  expect(stderr).toMatch(/keep-window\s+in place of head-summarize \(there is no summarizer\)/);
  expect(stderr).toMatch(/Removed +\d+ of \d+ items/);
  expect(stderr).not.toContain("Warning");
});

test.each(FORMAT_NAMES)("gives %s back in the shape it came in", async (format) => {
  const items = history(format, 12);
  const compact = async (input: string): Promise<string> =>
    (await run(["compact", "-w", "3k"], { input })).stdout;
  const view = JSON.parse(await compact(JSON.stringify(items)));
  expect(view.length).toBeLessThan(items.length);
  expect(await compact(jsonLines(items))).toBe(jsonLines(view));
  const body = await compact(JSON.stringify({ extra: [1], [LIST[format]]: items }));
  expect(JSON.parse(body)).toEqual({ extra: [1], [LIST[format]]: view });
});

describe("when it compacts", () => {
  test("not within the threshold, unless forced", async () => {
    const left = await run(["compact", "-", "-w", "100k"], { input: LONG });
    expect(JSON.parse(left.stdout)).toEqual(JSON.parse(LONG));
    expect(left.stderr).toContain("within the threshold");
    expect((await run(["compact", "-w", "100k", "--force"], { input: LONG })).stderr).toContain("Removed");
  });

  test("says so when there is nothing to do", async () => {
    const { stderr } = await run(["compact", "-f", "-w", "1k"], { input: '{"input":"Hello"}' });
    expect(stderr).toContain("nothing to remove or shorten");
  });

  test("leaves a history that the provider holds", async () => {
    const input = '{"input":"Hello","previous_response_id":"resp_1"}';
    expect((await run(["compact", "-w", "1k"], { input })).stderr).toMatch(
      /not the whole history\n +Warning/,
    );
  });

  test("takes the window from the model, and asks for one that it cannot know", async () => {
    const body = (model: string): string => JSON.stringify({ model, input: "Hello" });
    expect((await run(["compact"], { input: body("gpt-4o") })).stderr).toContain("window 128,000");
    expectRefusal(await run(["compact"], { input: body("mine") }), /"mine".*pass --window/, 2);
    expectRefusal(await run(["compact"], { input: LONG }), /no model.*pass --window/, 2);
    const forced = await run(["compact", "--force"], { input: LONG });
    expect(forced).toMatchObject({ code: 0, stderr: expect.stringMatching(/Removed.*pass --window/s) });
  });

  test("fails in one line where no view fits", async () => {
    expectRefusal(await run(["compact", EXAMPLE, "-w", "300"]), /cannot-fit.*current request/, 3);
  });
});

describe("numbers", () => {
  const numbers =
    '{"text":"日本語","n":[12345678901234567890,-9007199254740993,1.0,1e400,-0,0.10000000000000000001]}';
  const call = `{"role":"assistant","content":[{"type":"tool_use","id":"z","name":"get","input":${numbers}}]}`;
  const result = '{"role":"user","content":[{"type":"tool_result","tool_use_id":"z","content":"ok"}]}';
  const items = [
    ...history("anthropic", 12).map((item) => JSON.stringify(item)),
    '{"role":"user","content":"Go"}',
    call,
    result,
  ];

  test.each([
    ["an array", `[${items.join()}]`],
    ["a body", `{"messages":[${items.join()}]}`],
    ["JSON Lines", items.join("\n")],
  ])("keep their spelling in %s", async (_, input) => {
    const { stdout, stderr } = await run(["compact", "-w", "3k"], { input });
    expect(stderr).toContain("Removed");
    expect(stdout.replace(/\s/g, "")).toContain(numbers);
  });

  test("an output allowance with a decimal point still lowers the ceiling", async () => {
    const { stderr } = await run(["compact", "-w", "9k"], {
      input: `{"max_tokens":1000.0,"messages":${LONG}}`,
    });
    expect(stderr).toContain("ceiling 8,000");
  });
});

describe("--out", () => {
  test("replaces a file through its link, and keeps its permissions", async () => {
    const path = scratch({ view: "old" });
    chmodSync(path("view"), 0o640);
    symlinkSync(path("view"), path("link"));
    const { stdout, stderr } = await run(["compact", "-w", "3k", "--out", path("link")], { input: LONG });
    expect(stdout).toBe("");
    expect(stderr).toContain(path("link"));
    expect(readFileSync(path("view"), "utf8")).toBe(
      (await run(["compact", "-w", "3k"], { input: LONG })).stdout,
    );
    expect(lstatSync(path("link")).isSymbolicLink()).toBe(true);
    expect(statSync(path("view")).mode & 0o777).toBe(0o640);
    expect(readdirSync(path(""))).toEqual(["link", "view"]);
  });

  test.each(["in", "symbolic", "hard"])("refuses the input under the name %s", async (name) => {
    const path = scratch({ in: LONG });
    symlinkSync(path("in"), path("symbolic"));
    linkSync(path("in"), path("hard"));
    expectRefusal(await run(["compact", path("in"), "-w", "3k", "-o", path(name)]), "never overwritten", 2);
    expect(readFileSync(path("in"), "utf8")).toBe(LONG);
  });

  test("names a place that cannot be written", async () => {
    const path = scratch();
    const to = (out: string): string[] => ["compact", "-w", "3k", "-o", out];
    expectRefusal(await run(to(path("no/view")), { input: LONG }), /cannot write .*view: no such file/);
    expectRefusal(await run(to(path("")), { input: LONG }), "it is a directory");
  });
});
