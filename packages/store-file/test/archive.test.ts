import { execFileSync } from "node:child_process";
import { appendFileSync, readdirSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fileStore, openArchive } from "../src/index.ts";
import {
  archiveIn,
  chat,
  compactorOn,
  filesIn,
  historiesIn,
  loadAll,
  logOf,
  model,
  read,
  scratch,
  sorted,
  system,
  user,
} from "./support.ts";

const LOG = "log-000001.jsonl";

async function archived(histories, options) {
  const dir = scratch();
  const { show } = archiveIn(dir, options);
  for (const history of histories) expect(await show(history)).toEqual([]);
  return { dir, show, ...(await loadAll(dir))[0] };
}

const snapshotOf = (dir) => filesIn(dir).map((path) => [path, read(path), statSync(path).mtimeMs]);

describe("recognising a conversation", () => {
  test("logs each item once, and writes nothing for a retry or a replay", async () => {
    const run = chat(4).map((_, index) => chat(4).slice(0, index + 1));
    const { dir, path, name, items } = await archived(run);
    expect(name).toMatch(/^question-1-about-the-garden-[0-9a-f]{12}$/);
    expect(items).toEqual(chat(4));
    expect(
      logOf(path)
        .slice(1)
        .map(({ item }) => item),
    ).toEqual(chat(4));
    const before = snapshotOf(dir);
    const { show } = archiveIn(dir);
    for (const history of run) await show(history);
    expect(snapshotOf(dir)).toEqual(before);
  });

  test("any forks, in any order and through any store, get one whole folder for each branch", async () => {
    const paths = fc.array(fc.array(fc.constantFrom("a", "b"), { minLength: 1, maxLength: 6 }), {
      minLength: 1,
      maxLength: 12,
      size: "max",
    });
    const historyOf = (path) => [
      system("Be brief."),
      ...path.map((word, index) => (index % 2 ? model : user)(`Say ${word}.`)),
    ];
    const property = fc.asyncProperty(paths, fc.boolean(), async (words, atOnce) => {
      const dir = scratch();
      const stores = [archiveIn(dir), archiveIn(dir)];
      const shows = [...words, ...words].map(
        (path, index) => () => stores[index % 3 ? 0 : 1].show(historyOf(path)),
      );
      if (atOnce) expect((await Promise.all(shows.map((show) => show()))).flat()).toEqual([]);
      else for (const show of shows) expect(await show()).toEqual([]);
      const all = [...new Set(words.map((path) => path.join("")))];
      const leaves = all.filter((path) => !all.some((other) => other !== path && other.startsWith(path)));
      expect(await historiesIn(dir)).toEqual(sorted(leaves.map((path) => historyOf([...path]))));
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 12) });
  });

  test("many that open alike at once each get a folder", async () => {
    const dir = scratch();
    const { show } = archiveIn(dir);
    const histories = Array.from({ length: 60 }, (_, index) => [user("Hi."), model(`Hello, ${index}.`)]);
    expect((await Promise.all(histories.map(show))).flat()).toEqual([]);
    expect(await historiesIn(dir)).toEqual(sorted(histories));
  });

  test("a fork does not capture the next turn of the conversation that it left", async () => {
    const fork = [...chat(3).slice(0, -1), user("Something else.")];
    const { dir } = await archived([chat(3), fork, fork, chat(4)]);
    expect(await historiesIn(dir)).toEqual(sorted([chat(4), fork]));
  });

  const NOTES = {
    "an extra user item": (items, turn) => [...items, user(`Reminder ${turn}.`)],
    "an extra system item": (items, turn) => [...items, system(`Reminder ${turn}.`)],
    "text after the request": (items, turn) =>
      items.with(-1, user(`${items.at(-1).content}\n\nReminder ${turn}.`)),
    "a tagged part before the request": (items, turn) =>
      items.with(
        -1,
        user(
          [`<note>Reminder ${turn}.</note>`, items.at(-1).content].map((text) => ({ type: "text", text })),
        ),
      ),
  };

  test.each(Object.keys(NOTES))(
    "a passing note as %s costs no folder, and stays in the log",
    async (kind) => {
      const dir = scratch();
      const run = [1, 2, 3, 4].map((turn) => NOTES[kind](chat(turn), turn));
      for (const history of run) await archiveIn(dir).show(history);
      const { show } = archiveIn(dir);
      for (const history of run) await show(history);
      const all = await loadAll(dir);
      expect(all).toMatchObject([{ items: run.at(-1), warnings: [] }]);
      expect(read(all[0].path, LOG).match(/Reminder \d/g)).toEqual(
        [1, 2, 3, 4].map((turn) => `Reminder ${turn}`),
      );
    },
  );

  test.each([
    [
      "an edit of the last request",
      [...chat(2).slice(0, -1), user("And the roof?"), model("It leaks."), user("Oh.")],
    ],
    ["a shorter last request with no answer yet", [...chat(2).slice(0, -1), user("Question 2")]],
    ["a regenerated answer", [...chat(1), model("Bed 1"), user("Question 2 about the garden?")]],
  ])("%s is a fork", async (_, fork) => {
    const { dir } = await archived([chat(2), fork]);
    expect(await historiesIn(dir)).toEqual(sorted([chat(2), fork]));
  });

  test("a system item that changes is logged again, but not for a replay", async () => {
    const at = (time, turns) => chat(turns).with(0, system(`It is ${time}.`));
    const { dir, path } = await archived([
      at("9:00", 2),
      at("9:01", 2),
      at("9:01", 3),
      at("9:02", 3),
      at("9:03", 2),
    ]);
    expect(await historiesIn(dir)).toEqual(sorted([at("9:02", 3)]));
    expect(read(path, LOG).match(/9:0\d(?=\.")/g)).toEqual(["9:00", "9:01", "9:02"]);
  });
});

describe("the log", () => {
  test("gives back bytes, exact numbers and odd members", async () => {
    const odd = {
      ...JSON.parse('{"__proto__":{"bytes":[["x"]]}}'),
      ...user("Look \ud800 \u2028."),
      big: JSON.rawJSON("12345678901234567890"),
    };
    const bytes = Buffer.from([9, 0, 255, 10]).subarray(1);
    const { items } = await archived([[{ ...odd, files: [{ data: bytes }, new Uint8Array(0)] }]]);
    expect(items[0].files).toStrictEqual([{ data: new Uint8Array([0, 255, 10]) }, new Uint8Array(0)]);
    expect(JSON.stringify({ ...items[0], files: undefined })).toBe(JSON.stringify(odd));
  });

  test("holds the compactions, and a loaded history finds its checkpoint", async () => {
    const dir = scratch();
    const { prepare } = compactorOn(fileStore({ dir, archive: true }));
    const results = [];
    for (const turns of [12, 13, 24]) results.push(await prepare(chat(turns)));
    const [{ items, compactions, path }] = await loadAll(dir);
    const made = [results[0].report, results[2].report];
    expect(compactions).toMatchObject(
      made.map(({ checkpoint, compaction }, index) => ({
        checkpoint,
        summary: compaction.summary,
        length: 24 * (index + 1),
      })),
    );
    expect(read(path, "state.md")).toContain(made[1].compaction.summary);
    const later = await compactorOn(fileStore({ dir })).prepare(items);
    expect(later).toMatchObject({ request: results[2].request, report: { compacted: false } });
  });

  test("rotates, and loses nothing", async () => {
    const { path, items } = await archived([chat(2), chat(9), chat(10)], { archive: { segmentBytes: 3000 } });
    const segments = filesIn(path, /jsonl$/);
    expect(segments.length).toBeGreaterThan(3);
    for (const segment of segments) {
      expect(read(segment)).toMatch(/^{"type":"header","version":1,"format":"openai-chat"/);
      expect(statSync(segment).size).toBeLessThan(3300);
    }
    expect(items).toEqual(chat(10));
  });

  test.each([
    ["a torn last line", (log) => log.slice(0, -20), 5, /Line 7 of log-000001.jsonl is torn/],
    ["a flipped bit", (log) => log.replace("Bed 2", "Bed 3"), 4, /Line 6 .* is damaged.*Skipped 1 line /],
    ["a damaged header", (log) => log.slice(5), 6, /no header/],
    ["no last line break", (log) => log.trimEnd(), 6, /^$/],
    [
      "a byte order mark, CRLF and blank lines",
      (log) => `\ufeff${log.replaceAll("\n", "\r\n")}\r\n\n`,
      6,
      /^$/,
    ],
  ])("with %s loads what is sound, and goes on", async (_, change, sound, warning) => {
    const { dir, path } = await archived([chat(3)]);
    writeFileSync(join(path, LOG), change(read(path, LOG)));
    const [{ items, warnings }] = await loadAll(dir);
    expect(items).toEqual(chat(3).slice(0, sound));
    expect(warnings.join(" ")).toMatch(warning);
    await archiveIn(dir).show(chat(4));
    expect(await loadAll(dir)).toMatchObject([{ items: chat(4), format: "openai-chat", itemCount: 8 }]);
  });

  test.skipIf(process.platform === "win32").each([
    ["newer release", (log) => writeFileSync(log, '{"type":"header","version":2}\n')],
    ["not a regular file", (log) => rmSync(log) ?? execFileSync("mkfifo", [log])],
    ["line above 128 MiB", (log) => truncateSync(log, 0) ?? truncateSync(log, 2 ** 29)],
  ])("that cannot be read (%s) is named and left alone", async (cause, spoil) => {
    const { dir, path, id, show } = await archived([chat(1)]);
    spoil(join(path, LOG));
    const { size } = statSync(join(path, LOG));
    expect(await show(chat(2))).toEqual([]);
    expect(statSync(join(path, LOG)).size).toBe(size);
    expect(await openArchive({ dir }).list()).toMatchObject({
      conversations: [{ itemCount: 4 }],
      warnings: [expect.stringContaining(cause)],
    });
    await expect(openArchive({ dir }).load(id)).rejects.toThrow(cause);
  });

  test("is refused above the size that the caller allows", async () => {
    const { dir, id } = await archived([chat(3)]);
    await expect(openArchive({ dir }).load(id, { maxBytes: 1000 })).rejects.toThrow(
      "above the limit of 1,000 bytes",
    );
  });
});

describe("the pages", () => {
  test.each([
    ["deleted", (path) => rmSync(path)],
    ["cut short", (path) => truncateSync(path, 40)],
    ["added to", (path) => appendFileSync(path, "```\nhalf an item")],
  ])("come back when %s", async (_, spoil) => {
    const dir = scratch();
    const { prepare } = compactorOn(fileStore({ dir, archive: true }));
    for (const turns of [2, 12, 13]) await prepare(chat(turns));
    const pages = filesIn(dir, /\.md$/);
    const before = pages.map((path) => read(path));
    for (const path of pages) spoil(path);
    await prepare(chat(13));
    expect(pages.map((path) => read(path))).toEqual(before);
  });

  test("hold conversation text only as code", async () => {
    const pieces = [
      "```",
      "````",
      "`".repeat(300),
      "~~~",
      "\n",
      "\r",
      "\r\n",
      "## EVIL",
      "<img src=EVIL>",
      "![EVIL](x)",
      "\x1b]0;EVIL\x07",
      "\u009b",
      "\u202e",
      "`",
    ];
    const texts = fc
      .array(fc.constantFrom(...pieces), { size: "medium" })
      .map((list) => `EVIL${list.join("")}`);
    const property = fc.asyncProperty(texts, async (text) => {
      const dir = scratch();
      const call = {
        role: "assistant",
        tool_calls: [
          {
            id: text,
            type: "function",
            function: { name: text, arguments: JSON.stringify({ [text]: text }) },
          },
        ],
      };
      const items = [
        user(text),
        call,
        { role: "tool", tool_call_id: text, content: text },
        model(text),
        ...chat(30).slice(1),
      ];
      const options = {
        namespace: text,
        window: 100_000,
        threshold: { tokens: 6000 },
        strategy: { name: "echo", compact: () => ({ summary: text }) },
      };
      expect(
        (await compactorOn(fileStore({ dir, archive: true }), options).prepare(items)).report.compacted,
      ).toBe(true);
      for (const page of filesIn(dir, /\.md$/).map((path) => read(path))) {
        expect(page).not.toMatch(/[^\P{Cc}\n\t]|\p{Bidi_Control}|`{200}/u);
        const outsideCode = page.replace(/^(`{3,})text\n.*?^ {0,3}\1`* *$/gms, "").replace(/`[^`\n]+`/g, "");
        expect(outsideCode).not.toMatch(/EVIL|[`<]/);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  test("are named in the compacted view on request, alike by every store", async () => {
    const dir = scratch();
    const notes = [];
    for (const [turns, archive] of [
      [12, { note: true }],
      [24, { note: true }],
      [36, true],
    ]) {
      const { request } = await compactorOn(fileStore({ dir, archive })).prepare(chat(turns));
      notes.push(request.messages.find(({ content }) => content.includes("state.md"))?.content);
    }
    const [{ path }] = await loadAll(dir);
    for (const text of [join(path, "state.md"), join(path, "transcript.md"), "written automatically"])
      expect(notes[0]).toContain(text);
    expect(notes.slice(1)).toEqual([notes[0], undefined]);
  });
});

test.each([
  ["../../etc/passwd", "etc-passwd"],
  ["C:\\Windows\\CON.txt", "c-windows-con-txt"],
  ["-rf \x1b[2J\u202e\0 *", "rf-2j"],
  ["...\n🙂", "conversation"],
  ["Café: что это? 日本語 हिन्दी", "café-что-это-日本語-हिन्दी"],
  ["<context>\ncwd\n</context>\nDon't panic", "dont-panic"],
  ["語".repeat(5000), "語".repeat(32)],
  [
    "please rename the configuration file and its documentation",
    "please-rename-the-configuration-file-and-its",
  ],
])("names the folder of request %# after it", async (request, slug) => {
  const { dir, id } = await archived([[user(request)]]);
  expect(readdirSync(join(dir, "archive"))).toEqual([`${slug}-${id}`]);
});

describe("deleting", () => {
  test("by hand starts the folder anew", async () => {
    const { dir, path, show } = await archived([chat(2), chat(3)]);
    rmSync(path, { recursive: true });
    await show(chat(4));
    expect(await loadAll(dir)).toMatchObject([{ items: chat(4) }]);
  });

  test("on request leaves no word of it, and spares its forks and the user's files", async () => {
    const fork = [...chat(1), model("No."), user("Why?")];
    const { dir, path, id, show } = await archived([chat(1), chat(2)]);
    await show(fork);
    writeFileSync(join(path, "mine.txt"), "");
    await openArchive({ dir }).delete(id);
    expect(readdirSync(path)).toEqual(["mine.txt"]);
    expect(
      filesIn(dir, /index/)
        .map((pointer) => read(pointer))
        .join(),
    ).not.toContain(id);
    await show([...fork, model("Because.")]);
    expect(await historiesIn(dir)).toEqual(sorted([[...fork, model("Because.")]]));
  });

  test.each(["", "..", "../checkpoints", "missing-0123456789ab"])("refuses the name %j", async (name) => {
    const { dir } = await archived([chat(1)]);
    await expect(openArchive({ dir }).delete(name)).rejects.toMatchObject({ code: "not-archived" });
    expect(await loadAll(dir)).toHaveLength(1);
  });
});
