import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { EXAMPLE, expectRefusal, run, scratch } from "./support.ts";

const CONTROLS = "\x1b[2J\x9b1m\x7f\u202e\u2066\u061c\x07\r\n";
const RAW = /(?!\n)[\p{Cc}\p{Bidi_Control}]/u;

const body = {
  model: CONTROLS,
  [CONTROLS]: 1,
  messages: [
    { role: "user", content: CONTROLS },
    { role: "assistant", content: [{ type: "tool_use", id: CONTROLS, name: CONTROLS, input: {} }] },
    { role: "user", content: "Go on." },
  ],
};

test.each([[["inspect"]], [["inspect", "--json"]], [["compact", "-w", "9k"]], [["compact", "--force"]]])(
  "%j passes on no control character",
  async (args) => {
    const path = scratch({ [CONTROLS]: JSON.stringify(body) })(CONTROLS);
    const { code, stdout, stderr } = await run([...args, path]);
    expect(code).toBe(0);
    expect(stdout + stderr).not.toMatch(RAW);
  },
);

test.each([
  [["inspect", CONTROLS], "", 1],
  [["inspect"], `[${CONTROLS}]`, 1],
  [["inspect", `--${CONTROLS}`], "", 2],
  [["inspect", "--window", CONTROLS], "", 2],
  [["compact"], JSON.stringify(body), 2],
])("nor does failure %#", async (args, input, code) => {
  const result = await run(args, { input });
  expectRefusal(result, "", code);
  expect(result.stderr).not.toMatch(RAW);
});

test("escapes leave the data unchanged, also across the pieces of a long view", async () => {
  for (const padding of ["", " "]) {
    const request = { input: CONTROLS, data: padding + "😀".repeat(600_000) };
    const { stdout } = await run(["compact", "-w", "9k"], { input: JSON.stringify(request) });
    expect(JSON.parse(stdout)).toEqual(request);
  }
});

test("colour is for terminals that want it, and moves nothing", async () => {
  const args = ["inspect", EXAMPLE];
  const plain = (await run(args)).stdout;
  const coloured = (await run(args, { isTTY: true })).stdout;
  expect(coloured).not.toBe(plain);
  expect(stripVTControlCharacters(coloured)).toBe(plain);
  expect((await run(args, { isTTY: true, env: { NO_COLOR: "1" } })).stdout).toBe(plain);
});
