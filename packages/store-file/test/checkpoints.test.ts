import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { fileStore } from "../src/index.ts";
import {
  chat,
  checkpointOf,
  compactorOn,
  filesIn,
  keyOf,
  listener,
  loadAll,
  read,
  scratch,
  user,
} from "./support.ts";

const CHECKPOINTS = /checkpoints/;
const HOUR = 3_600_000;

test.each([
  [undefined, 'Option "options" is undefined'],
  [{}, 'Option "dir" is undefined, but must be the path of a folder.'],
  [{ dir: " " }, 'Option "dir"'],
  [{ dir: "a\0b" }, 'Option "dir"'],
  [{ dir: "a", maxBytes: 0 }, 'Option "maxBytes" is 0, but must be a number above 0.'],
  [{ dir: "a", maxAgeMs: Number.NaN }, 'Option "maxAgeMs"'],
  [{ dir: "a", archive: { notes: true } }, 'Option "archive.notes" does not exist'],
])("refuses the options %j", (options, message) => {
  expect(() => fileStore(options)).toThrow(message);
});

test("makes nothing until it writes, and no archive unless asked", async () => {
  const dir = join(scratch(), "new");
  const { prepare } = compactorOn(fileStore({ dir }));
  await prepare(chat(1));
  expect(existsSync(dir)).toBe(false);
  await prepare(chat(20));
  expect(readdirSync(dir).sort()).toEqual([".contextfold", "checkpoints", "summaries"]);
});

test("names a file in the folder's place before a summary is paid for", async () => {
  const dir = join(scratch(), "file");
  writeFileSync(dir, "mine");
  const { prepare, asked } = compactorOn(fileStore({ dir }));
  await expect(prepare(chat(20))).rejects.toThrow("not a folder (ENOTDIR)");
  expect([asked, read(dir)]).toEqual([[], "mine"]);
});

test.each(["", "../../x", "A".repeat(64), `${"a".repeat(64)}\n`, undefined])(
  "refuses the key %j",
  async (key) => {
    const dir = scratch();
    const store = fileStore({ dir });
    for (const use of [
      () => store.find([key]),
      () => store.put({ ...checkpointOf("a"), key }),
      () => store.getSummary(key),
      () => store.setSummary(key, "x"),
    ])
      await expect(use()).rejects.toMatchObject({
        code: "store-failed",
        message: expect.stringContaining("64"),
      });
    expect(readdirSync(dir)).toEqual([]);
  },
);

test("finds the last key that has a checkpoint among 100,000, and stops when told to", async () => {
  const store = fileStore({ dir: scratch() });
  const keys = Array.from({ length: 100_000 }, (_, index) => keyOf(index));
  for (const checkpoint of [checkpointOf(1, 9), checkpointOf(2, 2), checkpointOf(2, 3), checkpointOf(2, 1)])
    await store.put(checkpoint);
  expect(await store.find(keys)).toEqual(checkpointOf(2, 3));
  await expect(store.find(keys, { ...listener(), signal: AbortSignal.abort("stop") })).rejects.toBe("stop");
});

test.skipIf(process.platform === "win32")("all that it makes is private to its owner", async () => {
  const root = scratch();
  await compactorOn(fileStore({ dir: join(root, "a", "b"), archive: true })).prepare(chat(20));
  const modes = readdirSync(root, { recursive: true }).map((name) =>
    statSync(join(root, name)).mode.toString(8),
  );
  expect([...new Set(modes)].sort()).toEqual(["100600", "40700"]);
});

test("namespaces share no checkpoint, summary or folder", async () => {
  const dir = scratch();
  for (const namespace of [undefined, "one", "../two"]) {
    const { prepare, asked } = compactorOn(fileStore({ dir, archive: true }), { namespace });
    expect((await prepare(chat(20))).report.compacted).toBe(true);
    expect(asked.length).toBeGreaterThan(0);
  }
  expect((await loadAll(dir)).map(({ namespace }) => namespace).sort()).toEqual(["../two", "one", undefined]);
});

describe("a damaged checkpoint", () => {
  const DAMAGE = {
    truncated: (path, at) => truncateSync(path, at % (statSync(path).size - 1)),
    emptied: (path) => truncateSync(path),
    swapped: (path, _, other) => cpSync(other, path),
    "bit-flipped": (path, at) => {
      const bytes = readFileSync(path);
      bytes[at % (bytes.length - 1)] ^= 1 << (at % 8);
      writeFileSync(path, bytes);
    },
  };

  test.each(Object.keys(DAMAGE))(
    "%s, is rebuilt from cached summaries, and no other is lost",
    async (kind) => {
      const original = scratch();
      const { prepare } = compactorOn(fileStore({ dir: original }));
      const other = await prepare(chat(20, "the roof"));
      const others = filesIn(original, CHECKPOINTS);
      const expected = await prepare(chat(20));
      const own = filesIn(original, CHECKPOINTS).filter((path) => !others.includes(path));

      const property = fc.asyncProperty(fc.noBias(fc.nat()), async (at) => {
        const dir = scratch();
        cpSync(original, dir, { recursive: true });
        for (const path of own) DAMAGE[kind](path.replace(original, dir), at, others[0]);
        const later = compactorOn(fileStore({ dir }));
        const { request, report } = await later.prepare(chat(20));
        expect(request).toEqual(expected.request);
        expect(report.warnings.map(({ code }) => code)).toContain("checkpoint-ignored");
        expect(await later.prepare(chat(20))).toMatchObject({
          request,
          report: { compacted: false, warnings: [] },
        });
        expect(await later.prepare(chat(20, "the roof"))).toMatchObject({
          request: other.request,
          report: { compacted: false },
        });
        expect(later.asked).toEqual([]);
      });
      await fc.assert(property, { seed: 1, numRuns: /trunc|flip/.test(kind) ? 10 : 1 });
    },
  );

  test.skipIf(process.platform === "win32").each([
    ["a named pipe", (path) => execFileSync("mkfifo", [path])],
    ["a folder", (path) => mkdirSync(path)],
    ["a link to itself", (path) => symlinkSync(path, path)],
    ["a huge file", (path) => writeFileSync(path, "") ?? truncateSync(path, 2 ** 33)],
    ["a newer format", (path) => writeFileSync(path, '{"version":2}')],
  ])("that is %s gives way to the one before, stays, and blocks no put", async (_, make) => {
    const dir = scratch();
    const store = fileStore({ dir });
    await store.put(checkpointOf("a", 1));
    const folder = dirname(filesIn(dir, CHECKPOINTS)[0]);
    make(join(folder, "2.json"));
    const call = listener();
    expect(await store.find([keyOf("a")], call)).toEqual(checkpointOf("a", 1));
    expect(call.warnings).toEqual([expect.stringMatching(/^checkpoint-ignored/)]);
    await store.put(checkpointOf("a", 2));
    expect(await store.find([keyOf("a")])).toEqual(checkpointOf("a", 2));
    expect(readdirSync(folder)).toEqual(["1.json", "2.json", "3.json"]);
  });
});

test("a damaged summary is replaced, and one of a newer format is not", async () => {
  const dir = scratch();
  const store = fileStore({ dir });
  const key = keyOf("a");
  await store.setSummary(key, "One.");
  const [path] = filesIn(dir, /summaries/);
  const call = listener();
  writeFileSync(path, read(path).replace("One", "Two"));
  expect(await store.getSummary(key, call)).toBeUndefined();
  await store.setSummary(key, "Three \ud800.");
  writeFileSync(path, `\ufeff${read(path).replace("\n", "\r\n\r\n")}`);
  expect(await store.getSummary(key, call)).toBe("Three \ud800.");

  writeFileSync(path, '{"version":2}');
  await store.setSummary(key, "Four.");
  expect([await store.getSummary(key, call), read(path)]).toEqual([undefined, '{"version":2}']);
  expect(call.warnings).toEqual([expect.stringContaining("damaged"), expect.stringContaining("newer")]);
});

describe("expiry", () => {
  const age = (dir, ms) => {
    const then = new Date(Date.now() - ms);
    for (const path of filesIn(dir)) utimesSync(path, then, then);
  };

  test("by age removes what went unused and old drafts, but no archive and nobody else's files", async () => {
    const dir = scratch();
    await compactorOn(fileStore({ dir, archive: true })).prepare(chat(20));
    await fileStore({ dir }).put(checkpointOf("used"));
    await fileStore({ dir }).put(checkpointOf("unused"));
    const strangers = [
      "notes.txt",
      "checkpoints/model.pt",
      "summaries/ab/notes.json",
      ".contextfold/drafts/a.tmp",
    ].map((name) => join(dir, name));
    for (const path of [...strangers, join(dir, ".contextfold", "drafts", `${crypto.randomUUID()}.tmp`)]) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, "text");
    }
    const archived = filesIn(dir, /archive|index/);
    age(dir, 2 * HOUR);
    rmSync(join(dir, ".contextfold", "swept"));
    await fileStore({ dir }).find([keyOf("used")]);

    const store = fileStore({ dir, maxAgeMs: HOUR });
    expect(await store.find([keyOf("unused")])).toBeUndefined();
    await store.put(checkpointOf("new"));
    const kept = ["used", "new"]
      .map(keyOf)
      .map((key) => join(dir, "checkpoints", key.slice(0, 2), key, "1.json"));
    const expected = [...strangers, ...archived, ...kept].sort();
    await vi.waitFor(() => expect(filesIn(dir, /(?<!swept)$/)).toEqual(expected), 10_000);
  });

  test("by age spares the copy of a checkpoint in use that serves once a passing note changes", async () => {
    const dir = scratch();
    const { prepare } = compactorOn(fileStore({ dir, maxAgeMs: HOUR }));
    await prepare([...chat(20), user("Note 1.")]);
    for (const note of ["Note 1.", "Note 1.", "Note 2."]) {
      for (const path of filesIn(dir)) {
        const then = new Date(statSync(path).mtimeMs - 0.6 * HOUR);
        utimesSync(path, then, then);
      }
      expect((await prepare([...chat(20), user(note)])).report.compacted).toBe(false);
    }
  });

  test("by size holds among short-lived stores, and keeps what is in use", async () => {
    const dir = scratch();
    const maxBytes = 50_000;
    const size = () =>
      filesIn(dir, /checkpoints|summaries/).reduce((sum, path) => sum + statSync(path).size, 0);
    for (let index = 0; index < 30; index++) {
      const store = fileStore({ dir, maxBytes });
      await store.setSummary(keyOf(index), "s".repeat(1000));
      await store.put(checkpointOf(index, 1, "r".repeat(3000)));
      expect(await store.find([keyOf(0)])).toBeDefined();
      await vi.waitFor(() => expect(size()).toBeLessThanOrEqual(maxBytes), 10_000);
    }
    expect(size()).toBeGreaterThan(maxBytes / 2);
    expect(await fileStore({ dir }).find([keyOf(1)])).toBeUndefined();
  });

  test("never takes the checkpoint just written", async () => {
    const { prepare } = compactorOn(fileStore({ dir: scratch(), maxBytes: 1 }));
    const { request } = await prepare(chat(20));
    expect(await prepare(chat(20))).toMatchObject({ request, report: { compacted: false } });
  });
});
