import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { memoryStore } from "@contextfold/core";
import * as fc from "fast-check";
import { build } from "rolldown";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { fileStore } from "../src/index.ts";
import {
  archiveIn,
  chat,
  checkpointOf,
  compactorOn,
  headingsFor,
  headingsIn,
  historiesIn,
  keyOf,
  listener,
  loadAll,
  logOf,
  read,
  recordWrites,
  scratch,
  sorted,
} from "./support.ts";

const built = mkdtempSync(join(tmpdir(), "contextfold-writer-"));
const WRITER = [process.execPath, "--snapshot-blob", join(built, "writer.blob")];

// Starting Node is most of the work here, and it starts fastest from a snapshot, which is made of one plain file.
beforeAll(async () => {
  const file = join(built, "writer.cjs");
  await build({
    input: join(import.meta.dirname, "writer.ts"),
    platform: "node",
    resolve: { conditionNames: ["@contextfold/source"] },
    output: { file, format: "cjs" },
  });
  execFileSync(process.execPath, [...WRITER.slice(1), "--build-snapshot", file]);
}, 60_000);
afterAll(() => rmSync(built, { recursive: true }));

function scriptOf(writes) {
  const script = join(scratch(), "script.json");
  writeFileSync(script, JSON.stringify(writes));
  return script;
}

/** A process that waits for its order. */
function startWriter(command = WRITER) {
  const child = spawn(command[0], command.slice(1), {
    stdio: ["pipe", "pipe", "inherit"],
    env: { PATH: process.env.PATH },
  });
  onTestFinished(() => child.kill("SIGKILL"));
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  const answers = once(child, "close").then(() =>
    output
      .split("\n")
      .slice(1, -1)
      .map((line) => JSON.parse(line)),
  );
  const order = async (details, awaited = 0) => {
    child.stdin.end(JSON.stringify(details));
    while (output.split("\n").length < awaited + 2) await once(child.stdout, "data");
  };
  return { child, answers, order };
}

async function race(dir, scripts) {
  const writers = scripts.map(() => startWriter());
  await setTimeout(300);
  await Promise.all(writers.map(({ order }, index) => order({ dir, script: scriptOf(scripts[index]) })));
  return Promise.all(writers.map(({ answers }) => answers));
}

const turnsOf = (count, topic) => Array.from({ length: count }, (_, turn) => chat(turn + 1, topic));
const itemsLoggedIn = (folder) => logOf(folder).flatMap(({ type, item }) => (type === "item" ? [item] : []));

test("a new process sends the same bytes, and calls no summarizer", async () => {
  const dir = scratch();
  const first = compactorOn(fileStore({ dir, archive: { note: true } }));
  const { request } = await first.prepare(chat(20));
  expect(first.asked.length).toBeGreaterThan(0);

  const program = `
    import { createCompactor } from "@contextfold/core";
    import { openaiChat } from "@contextfold/openai";
    import { fileStore } from "@contextfold/store-file";
    const store = fileStore({ dir: ${JSON.stringify(dir)}, archive: { note: true } });
    const compactor = createCompactor({ provider: openaiChat(), window: 3000, store, summarizer: () => process.exit(9) });
    const { request } = await compactor.prepare({ model: "m", messages: ${JSON.stringify(chat(20))}, max_tokens: 100 });
    process.stdout.write(JSON.stringify(request));`;
  const flags = ["--conditions=@contextfold/source", "--input-type=module"];
  const output = execFileSync(process.execPath, flags, { input: program, cwd: import.meta.dirname });
  expect(String(output)).toBe(JSON.stringify(request));
});

test("200 kills during writes lose nothing that was acknowledged, and never give a wrong view", async () => {
  const history = chat(14);
  const writes = await recordWrites(turnsOf(14), { window: 1800 });
  const script = scriptOf(writes);
  const viewOn = async (store) => {
    const { request, report } = await compactorOn(store, { threshold: false, window: 100_000 }).prepare(
      history,
    );
    return JSON.stringify([request, report.warnings]);
  };
  // What a store that never fails would give after each number of writes.
  const reference = memoryStore();
  const views = [await viewOn(reference)];
  for (const [method, ...args] of writes) {
    await reference[method]?.(...args);
    views.push(await viewOn(reference));
  }

  // Each is killed some milliseconds after its first, second or no answer, so a slow machine makes progress too.
  const moments = await fc.sample(fc.noBias(fc.tuple(fc.nat(2), fc.nat(8))), { seed: 6, numRuns: 1000 });
  const killedIn = { put: 0, setSummary: 0, archive: 0 };
  let [dir, done, kills, finished] = [scratch(), 0, 0, 0];
  // The next few start while one is at its writes.
  const ready = [startWriter(), startWriter(), startWriter()];
  while (kills < 200) {
    const writer = ready.shift();
    const [awaited, delay] = moments.pop();
    await writer.order({ dir, script, from: done }, Math.min(awaited, writes.length - done));
    await setTimeout(delay);
    writer.child.kill("SIGKILL");
    ready.push(startWriter());
    const answers = await writer.answers;
    expect(answers.filter(({ code }) => code)).toEqual([]);
    done += answers.length;

    const store = fileStore({ dir });
    const call = listener();
    let archived = 0;
    for (const [method, first, second] of writes.slice(0, done)) {
      if (method === "put")
        expect((await store.find([first.key], call))?.revision).toBeGreaterThanOrEqual(first.revision);
      if (method === "setSummary") expect(await store.getSummary(first, call)).toBe(second);
      if (method === "archive") archived = first.entries.length;
    }
    expect(call.warnings).toEqual([]);
    expect(views.slice(done, done + 2)).toContain(await viewOn(store));
    const [{ items = [], path } = {}, ...others] = await loadAll(dir);
    expect(others).toEqual([]);
    expect(items).toEqual(history.slice(0, Math.max(items.length, archived)));

    if (done < writes.length) {
      killedIn[writes[done][0]]++;
      kills++;
      continue;
    }
    expect(itemsLoggedIn(path)).toEqual(history);
    expect(headingsIn(path)).toEqual(headingsFor(history));
    expect(read(path, "state.md")).toContain(
      writes.findLast(([method, { history }]) => method === "put" && !history.outline)[1].layout.summary,
    );
    [dir, done, finished] = [scratch(), 0, finished + 1];
  }
  expect(Math.min(finished, ...Object.values(killedIn))).toBeGreaterThan(0);
});

test("processes that race on a key all adopt the same winner", async () => {
  const dir = scratch();
  const names = Array.from({ length: 30 }, (_, index) => `key ${index}`);
  const scripts = [0, 1, 2, 3].map((writer) =>
    names.map((name) => ["put", checkpointOf(name, 1, `By ${writer}.`)]),
  );
  const answers = await race(dir, scripts);
  const stored = await Promise.all(names.map((name) => fileStore({ dir }).find([keyOf(name)])));
  for (const own of answers) expect(own).toEqual(stored.map(({ id }) => ({ id })));
});

test("processes that archive the same and diverging histories neither mix nor double items", async () => {
  const dir = scratch();
  const fork = (topic) =>
    turnsOf(8, topic).map((items) => [...chat(4).slice(0, items.length), ...items.slice(8)]);
  const runs = [turnsOf(8), turnsOf(8), fork("the roof"), fork("the roof"), fork("the cellar")];
  const answers = await race(
    dir,
    await Promise.all(runs.map((run) => recordWrites(run, { window: 100_000 }))),
  );
  expect(answers.flat().filter(({ code }) => code)).toEqual([]);
  expect(await historiesIn(dir)).toEqual(sorted([0, 2, 4].map((index) => runs[index].at(-1))));
  for (const { path, items } of await loadAll(dir)) {
    expect(itemsLoggedIn(path)).toEqual(items);
    expect(headingsIn(path)).toEqual(headingsFor(items));
  }
});

test("a lock whose holder died on another machine is taken over", async () => {
  const dir = scratch();
  const { show } = archiveIn(dir);
  await show(chat(1));
  const [{ id }] = await loadAll(dir);
  const locks = join(dir, ".contextfold", "locks");
  mkdirSync(join(locks, id));
  writeFileSync(join(locks, id, `${"0".repeat(16)}.1.${crypto.randomUUID()}`), "");
  expect(await show(chat(2))).toEqual([]);
  expect(await historiesIn(dir)).toEqual(sorted([chat(2)]));
  expect(readdirSync(locks)).toEqual([]);
});

test.skipIf(process.platform === "win32")(
  "writes that the system cuts short, by ulimit -f, lose nothing",
  async () => {
    const dir = scratch();
    const [small, large] = [checkpointOf("a"), checkpointOf("a", 2, "Long. ".repeat(2000))];
    const archives = await recordWrites([chat(1), chat(6)]);
    const writer = startWriter(["sh", "-c", 'ulimit -f 2 && exec "$0" "$@"', ...WRITER]);
    await writer.order({ dir, script: scriptOf([["put", small], ["put", large], ...archives]) });
    const refusal = { code: "store-failed", message: expect.stringContaining("file too large (EFBIG)") };
    expect(await writer.answers).toEqual([{ id: small.id }, refusal, {}, refusal]);

    expect(await fileStore({ dir }).find([small.key])).toEqual(small);
    expect(readdirSync(join(dir, ".contextfold", "drafts"))).toEqual([]);
    expect((await loadAll(dir))[0].warnings).toEqual([expect.stringContaining("is torn")]);
    await archiveIn(dir).show(chat(6));
    expect(await loadAll(dir)).toMatchObject([{ items: chat(6), warnings: [] }]);
  },
);
