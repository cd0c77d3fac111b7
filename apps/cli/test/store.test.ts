import { existsSync, globSync, mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startOpenAI } from "@contextfold/emulators";
import { describe, expect, onTestFinished, test } from "vitest";
import { FORMAT_NAMES } from "../src/formats.ts";
import { expectRefusal, history, run, scratch } from "./support.ts";

const SUMMARY = "The user had twenty files read.";
const input = JSON.stringify(history("anthropic", 20));

async function summarizer() {
  const calls = [];
  const server = await startOpenAI({ model: (turn) => calls.push(turn) && { text: SUMMARY } });
  onTestFinished(() => server.close());
  return { calls, flags: ["--summarizer", "openai:small", "--base-url", server.url] };
}

async function stored(text = input, flags = ["--force"]) {
  const dir = scratch()("store");
  const first = await run(["compact", ...flags, "--store", dir], { input: text });
  const { conversations } = JSON.parse((await run(["archive", dir, "--json"])).stdout);
  return { dir, first, conversations, ...conversations[0] };
}

describe("compact --store", () => {
  test.each([[["--window", "3k"]], [["--force"]], [["--instructions", "Keep paths."]]])(
    "with %j, prints the same bytes again without a summarizer call",
    async (how) => {
      const { calls, flags } = await summarizer();
      const args = [...how, ...flags, "--summarizer-window", "100k"];
      const { dir, first } = await stored(input, args);
      expect(first.stdout).toContain(SUMMARY);
      calls.length = 0;
      const second = await run(["compact", ...args, "--store", dir], { input });
      expect([second.code, second.stdout, calls]).toEqual([0, first.stdout, []]);
      expect(second.stderr).toMatch(
        /Reused +the stored checkpoint.*no summarizer was called.*a summary stands in.*Archived in/s,
      );
    },
  );

  test("writes a summary in place of a stored digest, and keeps it", async () => {
    const { dir } = await stored();
    const args = ["compact", "--force", "--store", dir];
    const { stdout } = await run([...args, ...(await summarizer()).flags], { input });
    expect(stdout).toContain(SUMMARY);
    expect((await run(args, { input })).stdout).toBe(stdout);
  });

  test("refuses a store that it cannot write, and makes none for wrong usage", async () => {
    const path = scratch({ file: "", archive: "" });
    expectRefusal(await run(["compact", "-f", "--store", path("file")], { input }), "it is not a folder");
    expectRefusal(
      await run(["compact", "-f", "--store", path(".")], { input }),
      /archive .* could not be written.*\(ENOTDIR\)\.\n/,
    );
    expectRefusal(await run(["compact", "-f", "--store", ""], { input }), "--store", 2);
    expectRefusal(await run(["compact", "--store", path("new")], { input }), "pass --window", 2);
    expect(existsSync(path("new"))).toBe(false);
  });
});

describe("archive", () => {
  test("lists and shows, with the folder given either way", async () => {
    const { dir, conversations, name, id, path } = await stored();
    expect(conversations).toMatchObject([
      { format: "anthropic", namespace: null, itemCount: 80, compactionCount: 1 },
    ]);
    const list = await run(["archive", dir]);
    expect(list.stdout).toMatch(
      /1 conversation\n.* 80 +1 +anthropic +question-0-café-日本語-[0-9a-f]{12}\n$/s,
    );
    expect(await run(["archive", "--store", dir])).toEqual(list);

    const shown = await run(["archive", dir, name]);
    expect(shown.stdout).toMatch(/Request +Question 0.* 1 +80 +#\d+ +digest/s);
    for (const other of [id, `${path}/`])
      expect(await run(["archive", "--store", dir, other])).toEqual(shown);
    for (const page of ["state", "transcript"]) {
      const text = readFileSync(join(path, `${page}.md`), "utf8");
      expect((await run(["archive", dir, id, `--${page}`])).stdout).toBe(text);
      const json = JSON.parse((await run(["archive", dir, id, `--${page}`, "--json"])).stdout);
      expect(json).toMatchObject({
        name,
        [page]: text,
        compactions: [{ length: 80, summary: null }],
        warnings: [],
      });
    }
  });

  test.each(FORMAT_NAMES)("gives back %s items that find their checkpoint", async (format) => {
    const text = JSON.stringify(history(format, 20)).replace(
      "{",
      '{"seed":12345678901234567890,"weight":1.0,',
    );
    const { dir, first, id } = await stored(text);
    const { stdout, stderr } = await run(["archive", dir, id, "--items"]);
    const again = await run(["compact", "--window", "100k", "--store", dir], { input: stdout });
    expect([stderr, again.stdout]).toEqual(["", first.stdout]);
    expect(again.stderr).toContain("Reused");
  });

  test("names the format of items that do not show it, and a torn line", async () => {
    const { dir, id, path, bytes } = await stored(
      '[{"role":"user","content":"a"},{"role":"assistant","content":"b"}]',
      ["-w", "1k", "--format", "anthropic"],
    );
    truncateSync(join(path, "log-000001.jsonl"), bytes - 5);
    const { code, stdout, stderr } = await run(["archive", dir, id, "--items"]);
    expect([code, JSON.parse(stdout)]).toEqual([0, [{ role: "user", content: "a" }]]);
    expect(stderr).toMatch(/Line 3 .* is torn.*--format anthropic/s);
  });

  test("lets no control character reach the terminal", async () => {
    const content = "Hi \x1b[2J\u009b\u202e\x07";
    const { dir, id, path } = await stored(JSON.stringify([{ role: "user", content }]));
    writeFileSync(join(path, "state.md"), content);
    for (const args of [
      [],
      ["--json"],
      [id],
      [id, "--json"],
      [id, "--state"],
      [id, "--transcript"],
      [id, "--items"],
    ]) {
      const { code, stdout } = await run(["archive", dir, ...args]);
      expect(code).toBe(0);
      expect(stdout).not.toMatch(/[^\P{Cc}\n]|\p{Bidi_Control}/u);
    }
  });

  test("keeps one folder where context lasts for a loop whose results are user items", async () => {
    const loop = (id) => [
      { role: "assistant", content: [{ type: "tool_use", id, name: "read", input: {} }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: "A file." }] },
    ];
    const turn = (content) => [{ role: "user", content }, ...loop("a"), ...loop("b")];
    const { dir } = await stored(JSON.stringify(turn("Read it.\n<open>a.ts</open>")), ["--window", "16k"]);
    const next = [...turn("Read it."), { role: "assistant", content: "Done." }];
    await run(["compact", "--window", "16k", "--store", dir], { input: JSON.stringify(next) });
    const { conversations } = JSON.parse((await run(["archive", dir, "--json"])).stdout);
    expect(conversations).toMatchObject([{ format: "anthropic", itemCount: 6 }]);
  });

  test("deletes on request", async () => {
    const { dir, id, path } = await stored();
    const checkpoints = () => globSync("checkpoints/**/*.json", { cwd: dir });
    expect(checkpoints()).not.toEqual([]);
    expect((await run(["archive", dir, id, "--delete"])).stdout).toMatch(/^Deleted.*summaries stay/);
    expect(checkpoints()).toEqual([]);
    expect(existsSync(path)).toBe(false);
    expect((await run(["archive", dir])).stdout).toContain("0 conversations");
  });

  test("names what is wrong", async () => {
    const { dir, id, path } = await stored();
    expectRefusal(await run(["archive"]), "name the store's folder", 2);
    expectRefusal(await run(["archive", dir, id, "--store", dir]), "once", 2);
    expectRefusal(await run(["archive", dir, "--delete"]), "--delete needs a conversation", 2);
    expectRefusal(await run(["archive", dir, id, "--state", "--delete"]), "cannot be used with", 2);
    expectRefusal(await run(["archive", join(dir, "missing")]), "no such file or directory");
    expectRefusal(await run(["archive", join(path, "state.md")]), "it is not a folder");
    expectRefusal(await run(["archive", dir, "..", "--delete"]), 'has no conversation ".."');
    rmSync(join(path, "state.md"));
    mkdirSync(join(path, "state.md"));
    expectRefusal(await run(["archive", dir, id, "--state"]), "it is not a regular file");
  });
});
