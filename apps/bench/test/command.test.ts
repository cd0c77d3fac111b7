import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { readFlags } from "../src/flags.ts";
import { FORMATS } from "../src/transcripts/formats/index.ts";
import { Agent } from "../src/transcripts/generate.ts";
import { loadTranscripts } from "../src/transcripts/load.ts";
import { transcriptOf } from "./support.ts";

const MAIN = join(import.meta.dirname, "../src/main.ts");

function bench(...args) {
  const options = { encoding: "utf8", timeout: 120_000 };
  return spawnSync(process.execPath, ["--conditions=@contextfold/source", MAIN, ...args], options);
}

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "contextfold-bench-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

const recorded = (format, length = 30) =>
  JSON.stringify(transcriptOf(new Agent(2).next(length), { format }).body, undefined, 1);

describe("the command", () => {
  it("replays a folder in all four formats, and draws the longest transcript", () => {
    const folder = folderWith({
      ...Object.fromEntries(FORMATS.map((format) => [`short.${format.name}.json`, recorded(format)])),
      "<a>&|b.json": recorded(FORMATS[0], 50),
      "broken.json": "{",
    });
    const chart = join(folder, "chart.svg");
    const { status, stdout, stderr } = bench(
      folder,
      "--only",
      "replay,summaries",
      "--windows",
      "4k",
      "--by-transcript",
      "--chart",
      chart,
    );
    expect([status, stderr]).toEqual([
      0,
      expect.stringMatching(/^Skipped broken.json: it is not valid JSON/),
    ]);
    expect(stdout).toContain("### Window 4,000: 85 requests");
    expect(stdout).toContain("| contextfold | 0 | 0 | 0 | 0 | 0 | 0 |");
    expect(stdout).toMatch(/^\| LangChain `trimMessages` \| 0 \| 0 \| 0 \| \d+ \| 0 \| [1-9]/m);
    expect(stdout).toMatch(/^\| LangChain summarization, keeping 30% \| 4,000 \| [1-9]/m);
    expect(stdout).toContain("| \\<a\\>\\&\\|b | AI SDK `pruneMessages` |");
    expect(stdout).toMatch(/## Targets.*\| 0 \| 0: met \|/s);
    const svg = readFileSync(chart, "utf8");
    expect(svg).toContain("&#60;a&#62;&#38;|b,");
    expect(svg).not.toMatch(/NaN|undefined/);
  });

  it("prints nothing but JSON with --json", () => {
    const usage = [1, 3, 5].map((messageIndex) => ({ messageIndex, inputTokens: 100 * messageIndex }));
    const folder = folderWith({ "one.json": recorded(FORMATS[0]), "one.usage.json": JSON.stringify(usage) });
    const { sections } = JSON.parse(bench(folder, "--only", "calibration", "--json").stdout);
    expect(sections.calibration).toMatchObject([{ format: "anthropic", requests: 2 }, { format: "all" }]);
  });

  it("names a wrong flag and what is allowed", () => {
    const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    onTestFinished(() => write.mockRestore());
    expect(() => readFlags(["node", MAIN, "--only", "sped"])).toThrow(/process.exit/);
    expect(write).toHaveBeenCalledWith(expect.stringMatching(/'sped'.*The sections are replay/));
  });
});

describe("a folder of transcripts", () => {
  const load = (files, skip) => {
    const warnings = [];
    return { transcripts: loadTranscripts(folderWith(files), skip, (text) => warnings.push(text)), warnings };
  };
  const clean = recorded(FORMATS[0], 5);

  it("reads a file with a BOM and CRLF like a clean one", () => {
    const { transcripts } = load({
      "a.json": clean,
      "b.json": `\ufeff${clean.replaceAll("\n", "\r\n")}\r\n\r\n`,
    });
    expect(transcripts[1].messages).toEqual(transcripts[0].messages);
  });

  it("leaves out what --skip matches", () => {
    expect(load({ "a.json": clean, "b.json": clean }, /^a/).transcripts.map(({ name }) => name)).toEqual([
      "b",
    ]);
  });

  it.each(
    [
      ["a.json", "secret words", "it is not valid JSON in UTF-8"],
      ["a.json", "[]", "it is not a request body, which is a JSON object"],
      ["a.json", "{}", 'it has no "messages", "input" or "contents"'],
      ["a.gemini.json", clean, 'it has no list "contents", as gemini requires'],
      ["a.json", '{"messages":[null]}', "messages[0] is not an object"],
      [
        "a.gemini.json",
        '{"contents":[{"role":"x","parts":[]}]}',
        "in contents[0], role must be user or model",
      ],
      ["a.jsonl", "{}", "it is JSON Lines, and a transcript is one request body"],
      ["a.json", '{"messages":[{"role":"user","content":"Hi."}]}', "it holds no reply from a model"],
    ].map(([file, content, cause]) => ({ file, content, cause })),
  )("skips a file because $cause", ({ file, content, cause }) => {
    const { transcripts, warnings } = load({ [file]: content, "good.json": clean });
    expect([transcripts.length, warnings]).toEqual([1, [`Skipped ${file}: ${cause}`]]);
  });
});
