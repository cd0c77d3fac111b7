import { truncateSync } from "node:fs";
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FORMAT_NAMES } from "../src/formats.ts";
import { expectRefusal, history, jsonLines, LIST, run, scratch } from "./support.ts";

const HELLO = '{"role":"user","content":"Hello"}';

async function formatOf(value: unknown): Promise<string> {
  const { stdout, stderr } = await run(["inspect", "--json"], { input: JSON.stringify(value) });
  return stderr || JSON.parse(stdout).format;
}

describe.each([
  ["a document", `${JSON.stringify(history("gemini", 2), null, 2)}\n`],
  ["JSON Lines", jsonLines(history("gemini", 2))],
  ["a single line", `${HELLO}\n`],
])("reads %s", (_, text) => {
  const utf16 = (content: string): Buffer => Buffer.from(content, "utf16le");
  test.each(
    Object.entries({
      "with a BOM": `\ufeff${text}`,
      "with two BOMs": `\ufeff\ufeff${text}`,
      "with CRLF": text.replaceAll("\n", "\r\n"),
      "with CR": text.replaceAll("\n", "\r"),
      "with blank lines": `\n${text.replaceAll("\n", "\n \t\n")}`,
      "without a final line break": text.trimEnd(),
      "in UTF-16 LE with a BOM": utf16(`\ufeff${text}`),
      "in UTF-16 BE with a BOM": utf16(`\ufeff${text}`).swap16(),
    }),
  )("%s", async (_, input) => {
    expect(await run(["compact", "-w", "99k"], { input })).toMatchObject({ code: 0, stdout: text });
  });
});

describe("keeps", () => {
  const replaced = '\ufeff{"role":"user","content":"\ufffd"}\n';
  test.each([
    ["UTF-8", Buffer.from(replaced)],
    ["UTF-16 LE", Buffer.from(replaced, "utf16le")],
    ["UTF-16 BE", Buffer.from(replaced, "utf16le").swap16()],
  ])("a replacement character that a file in %s really holds", async (_, input) => {
    expect((await run(["compact", "-w", "16k"], { input })).stdout).toBe(replaced.slice(1));
  });

  test.each(["12345678901234567890", "1.0", "-0", "1E400"])("the spelling of %s", async (number) => {
    const input = `${HELLO}\n{"role":"user","content":"\\"\\\\","seed":${number},"name":"x"}\n`;
    expect((await run(["compact", "-w", "16k"], { input })).stdout).toBe(input);
  });
});

describe("detects", () => {
  test.each(FORMAT_NAMES)("%s, and refuses it as any other", async (format) => {
    const items = history(format, 1);
    expect(await formatOf(items)).toBe(format);
    expect(await formatOf({ [LIST[format]]: items })).toBe(format);
    for (const other of FORMAT_NAMES.filter((name) => name !== format)) {
      const input = JSON.stringify(items);
      expectRefusal(await run(["inspect", "--format", other], { input }), `--format is ${other}, but item`);
    }
  });

  const user = { role: "user", content: "Hello" };
  const system = { role: "system", content: "Be brief." };
  test.each([
    ["openai-chat", { model: "claude-opus-4-5", messages: history("openai-chat", 1) }],
    ["openai-chat", { model: "claude-opus-4-5", messages: [system, user] }],
    ["anthropic", { model: "claude-opus-4-5", messages: [user, system] }],
    ["anthropic", { system: "Be brief.", messages: [user] }],
    ["anthropic", [user, { type: "message", role: "assistant", content: [{ type: "text", text: "Hi" }] }]],
    ["openai-responses", { input: "Hello" }],
    ["openai-responses", { type: "custom_tool_call", call_id: "a", name: "run", input: "ls" }],
    ["openai-responses", [user, { type: "never_seen" }]],
    ["gemini", { contents: "Hello" }],
    ["gemini", { contents: ["Look", { text: "here" }] }],
  ])("%s in case %#", async (format, value) => {
    expect(await formatOf(value)).toBe(format);
  });
});

describe("refuses in one line", () => {
  test.each<[string | Buffer, string | RegExp]>([
    ["", "standard input: it is empty"],
    ["\ufeff \n", "it is empty"],
    [gzipSync(HELLO), "it is binary"],
    [Buffer.from(HELLO, "utf16le"), "UTF-16 without a byte order mark"],
    [Buffer.from(HELLO, "utf16le").swap16(), "UTF-16 without a byte order mark"],
    [Buffer.from('[\n"café"]', "latin1"), "line 2, column 5: invalid UTF-8"],
    [Buffer.concat([Buffer.from('["\ufffd'), Buffer.from('é"]', "latin1")]), "invalid UTF-8"],
    [Buffer.from('\ufeff["\ud800"]', "utf16le"), "line 1, column 3: invalid UTF-8 or UTF-16"],
    [Buffer.from(`\ufeff${HELLO}`, "utf16le").subarray(0, -1), "column 33: invalid UTF-8 or UTF-16"],
    ['{"messages": [\n{"role": "us', /line 2, column 10: .* has no closing quote/],
    ['{"messages": [\n{"role": "user"', "line 2, column 16: the JSON is cut short"],
    [`[\r\n${HELLO},\r\n]`, "line 3, column 1: invalid JSON: expected a value, found ']'"],
    ['{"temperature": NaN}', "column 17: invalid JSON: unexpected 'NaN'"],
    [`// Saved on Monday\n${HELLO}`, "line 1, column 1: invalid JSON: unexpected '// Saved"],
    ["[\u00a0]", "column 2: invalid JSON: unexpected U+00A0"],
    ['["C:\\users"]', /column 2: .* a backslash/],
    ['["a\tb"]', /column 2: .* a control character/],
    [`${HELLO}\n{"role":\n${HELLO}`, "line 2, column 9: the line is cut short"],
    [HELLO + HELLO, "column 34: invalid JSON: expected nothing more"],
    [`[\n${HELLO}]\n[]`, /line 3, column 1: .*JSON Lines take one line an item/],
    ['{"max_tokens":"100","messages":[]}', '"max_tokens" must be a number'],
    ['{"generationConfig":{"maxOutputTokens":"8k"},"contents":"Hi"}', '"maxOutputTokens" must be a number'],
    ["42", "no conversation"],
    ["[]", "the list is empty"],
    ['{"name":"package","type":"module"}', "no conversation"],
    ['[{"type":"Feature"}]', "no conversation"],
    ['{"messages":"Hello"}', "messages must be a list"],
    [`[${HELLO},null]`, "item 1 is not an object"],
    [`[${HELLO},{"id":"7","text":"Hi"}]`, 'item 1 has no "role"'],
    ['[{"role":"user","text":"Hi"}]', 'item 0 has no "content"'],
    ['[{"role":"user","content":[{"text":"Hi"}]}]', 'block without a "type"'],
    ['[{"role":"assistant","content":[{"type":"tool-call"}]}]', "none of the formats"],
    [`${HELLO}\n\n{"role":"robot","content":"Hi"}`, /item 1 \(line 3\) is not valid.*role must be/],
    [`{"messages":[]}\n{"messages":[]}`, "item 0 (line 1) is a whole request"],
    ['{"messages":[],"input":[]}', "mixed formats"],
    [
      jsonLines([...history("anthropic", 1), ...history("openai-chat", 1)]),
      /mixed formats: item 1 .* but item 5/,
    ],
  ])("case %#", async (input, message) => {
    expectRefusal(await run(["compact", "-w", "16k"], { input }), message);
    expectRefusal(await run(["inspect"], { input }), message);
  });

  test("what is no file", async () => {
    const path = scratch();
    expectRefusal(await run(["inspect", path("missing")]), `${path("missing")}: no such file`);
    expectRefusal(await run(["inspect", path("")]), "it is a directory");
  });

  test("exactly the texts that JSON.parse refuses, and with a place", async () => {
    const damage = fc.constantFrom("", ...'"\\{}[],:-+.0eu \t\0');
    await fc.assert(
      fc.asyncProperty(fc.json({ maxDepth: 3 }), fc.nat(), damage, async (json, at, character) => {
        const index = at % json.length;
        const input = `{"input":"Hi","x":${json.slice(0, index)}${character}${json.slice(index + 1)}}`;
        const isValid = await Promise.resolve(input)
          .then(JSON.parse)
          .then(Boolean, () => false);
        const { stderr } = await run(["inspect", "--json"], { input });
        expect(stderr).toMatch(isValid ? /^$/ : /line 1, column \d+: [^:]+: |binary/);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe("limits", () => {
  const nested = (depth: number, core: string): string =>
    `[{"role":"user","content":"Hi","data":${"[".repeat(depth - 2)}${core}${"]".repeat(depth - 2)}}]`;

  test("500 levels pass, without indenting what would grow out of bounds", async () => {
    const input = nested(500, `${"0,".repeat(50_000)}1.0`);
    expect((await run(["compact", "-w", "16k"], { input })).stdout).toBe(`${input}\n`);
  });

  test.each([501, 1_000_000])("%d levels do not", async (depth) => {
    expectRefusal(await run(["inspect"], { input: nested(depth, "0") }), /column 537: .*limit of 500 levels/);
  });

  test("brackets in a string are no nesting", async () => {
    expect(await formatOf({ input: `\\"${"[".repeat(1000)}` })).toBe("openai-responses");
  });

  test("a missing quote is not taken for deep nesting", async () => {
    const input = `[\n{"role":"user,\n"content":"${"{".repeat(1000)}"}]`;
    expectRefusal(await run(["inspect"], { input }), /line 2, column 9: .* has no closing quote/);
  });

  test("a string may hold millions of escapes", async () => {
    expect(await formatOf({ input: "Hi", padding: "\n".repeat(10_000_000) })).toBe("openai-responses");
  });

  test("a file above 256 MiB is refused", async () => {
    const path = scratch({ large: "" })("large");
    truncateSync(path, 256 * 2 ** 20 + 1);
    expectRefusal(await run(["inspect", path]), "limit of 256 MiB");
  });

  test("an endless stream is refused", async () => {
    const chunk = Buffer.alloc(2 ** 20, " ");
    const stdin = new Readable({ read: () => stdin.push(chunk) });
    expectRefusal(await run(["inspect"], { stdin }), "limit of 256 MiB");
  });
});
