import { cpSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { fileStore } from "../src/index.ts";
import {
  chat,
  checkpointOf,
  compactorOn,
  filesIn,
  keyOf,
  listener,
  loadAll,
  logOf,
  read,
  scratch,
} from "./support.ts";

/** `fails(name, path)` gives the code with which a call to the file system is to fail, if any. */
const disk = vi.hoisted(() => ({ fails: () => undefined }));
beforeEach(() => {
  disk.fails = () => undefined;
});

// Files may share a worker, and the store must be loaded anew both with the mock and after it.
vi.hoisted(() => vi.resetModules());
afterAll(() => void vi.resetModules());

vi.mock("node:fs/promises", async (original) => {
  const fs = await original();
  const { errno } = (await import("node:os")).constants;
  const check = (name, path) => {
    const code = disk.fails(name, String(path));
    if (code) throw Object.assign(new Error(`${code}: ${path}`), { code, errno: -errno[code] });
  };
  const guarded =
    (name) =>
    async (path, ...rest) => {
      check(name, path);
      return fs[name](path, ...rest);
    };
  return {
    ...fs,
    ...Object.fromEntries(["mkdir", "link", "rename", "unlink", "stat"].map((name) => [name, guarded(name)])),
    async open(path, flags, mode) {
      if (mode) check("create", path);
      const file = await fs.open(path, flags, mode);
      // Whether it is asked for and may fail is all that matters here.
      return Object.assign(file, { path, sync: async () => check("sync", path) });
    },
    async writeFile(file, text) {
      const whole = typeof text === "string" ? text : [...text].join("");
      await fs.writeFile(file, whole.slice(0, whole.length >> 1));
      check("write", file.path);
      await fs.writeFile(file, whole.slice(whole.length >> 1));
    },
  };
});

const TAKES_ROOM = ["mkdir", "link", "rename", "create", "write", "sync"];

test("a disk that fills at any step gives the right view or names the cause, and all recovers", async () => {
  const options = { window: 1800 };
  const open = (dir) => compactorOn(fileStore({ dir, archive: { segmentBytes: 8000 } }), options);
  const original = scratch();
  const before = await open(original).prepare(chat(6));
  const begin = () => {
    const dir = scratch();
    cpSync(original, dir, { recursive: true });
    return { dir, ...open(dir) };
  };
  const { request: expected, report } = await begin().prepare(chat(9));
  expect(report.compacted).toBe(true);

  const outcomes = new Set();
  for (let room = 0, isFull = true; isFull; room++) {
    disk.fails = () => undefined;
    const { dir, prepare } = begin();
    let steps = 0;
    disk.fails = (name) => (TAKES_ROOM.includes(name) && steps++ >= room ? "ENOSPC" : undefined);
    const outcome = await prepare(chat(9)).catch((error) => error);
    isFull = steps > room;
    disk.fails = () => undefined;

    outcomes.add(outcome.code ?? "view");
    if (outcome.code) expect(outcome.message).toMatch(/: no space left on device \(ENOSPC\)\.$/);
    else expect(outcome.request).toEqual(expected);
    const later = compactorOn(fileStore({ dir, archive: true }), options);
    expect((await later.prepare(chat(6))).request).toEqual(before.request);
    expect(await later.prepare(chat(9))).toMatchObject({ request: expected, report: { warnings: [] } });
    const [{ path, items, warnings }, ...others] = await loadAll(dir);
    expect({ items, warnings, others }).toEqual({ items: chat(9), warnings: [], others: [] });
    expect(logOf(path).filter(({ type }) => type === "item")).toHaveLength(items.length);
    expect(read(path, "transcript.md").match(/^## #\d+/gm)).toEqual(items.map((_, index) => `## #${index}`));
    expect(filesIn(dir, /drafts/)).toEqual([]);
  }
  expect([...outcomes].sort()).toEqual(["store-failed", "view"]);
});

test("a checkpoint is flushed before it gets its name, and its folder after", async () => {
  const store = fileStore({ dir: scratch() });
  const steps = [];
  disk.fails = (name, path) =>
    void steps.push(`${name} ${path.replace(/.*\.tmp$/, "draft").replace(/.*[0-9a-f]{64}$/, "folder")}`);
  await store.put(checkpointOf("a"));
  expect(steps.filter((step) => /^(sync|link) (draft|folder)/.test(step))).toEqual([
    "sync draft",
    "link draft",
    "sync folder",
  ]);
});

test("put stays atomic where there are no hard links", async () => {
  const dir = scratch();
  disk.fails = (name) => (name === "link" ? "EPERM" : undefined);
  const winners = await Promise.all(
    Array.from({ length: 8 }, (_, index) => fileStore({ dir }).put(checkpointOf("a", 1, `By ${index}.`))),
  );
  const stored = await fileStore({ dir }).find([keyOf("a")]);
  expect(winners).toEqual(Array(8).fill(stored));
  expect(lstatSync(join(filesIn(dir, /checkpoints/)[0])).mode & 0o777).toBe(0o600);
});

test("a failed clean-up warns, and the commit stands", async () => {
  const store = fileStore({ dir: scratch(), maxBytes: 1 });
  const call = listener();
  disk.fails = (name) => (name === "unlink" ? "EACCES" : undefined);
  let count = 0;
  await vi.waitFor(async () => {
    const checkpoint = checkpointOf(count++);
    expect(await store.put(checkpoint, call)).toEqual(checkpoint);
    expect(call.warnings).toContain(
      "store-failed: Old checkpoints and summaries could not be removed: permission denied (EACCES).",
    );
  }, 10_000);
  expect(await store.find([keyOf(count - 1)])).toEqual(checkpointOf(count - 1));
});

test("errors and warnings name the cause, but no key and no conversation", async () => {
  const dir = scratch();
  const { prepare } = compactorOn(fileStore({ dir, archive: true }));
  disk.fails = (name, path) => (name === "create" && path.includes("garden") ? "EACCES" : undefined);
  expect((await prepare(chat(1))).report.warnings).toEqual([
    {
      code: "archive-failed",
      message: `The archive in ${dir} could not be written: permission denied (EACCES). It catches up with the next request.`,
    },
  ]);
  disk.fails = () => "EACCES";
  await expect(prepare(chat(1))).rejects.toMatchObject({
    code: "store-failed",
    message: `The store in ${dir} could not be read: permission denied (EACCES).`,
  });
});
