import { readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fileStore, openArchive } from "../src/index.ts";
import {
  archiveIn,
  chat,
  compactorOn,
  filesIn,
  headingsFor,
  headingsIn,
  historiesIn,
  loadAll,
  model,
  read,
  scratch,
  sorted,
  system,
  user,
} from "./support.ts";

/** Shows each history to a store of its own, so that only the disk can tell them apart. */
async function showAll(histories, dir = scratch()) {
  for (const history of histories) expect(await archiveIn(dir).show(history)).toEqual([]);
  return dir;
}

describe("system items", () => {
  const [alice, bob] = ["Alice", "Bob"].map((name) => [system(`The customer is ${name}.`), user("Hi.")]);

  test("that differ before the model has spoken make different conversations", async () => {
    const goesOn = (opening, text) => [...opening, model("Hello."), user(text)];
    const ends = [goesOn(bob, "A refund."), goesOn(alice, "An invoice.")];
    const dir = await showAll([alice, bob, ...ends, alice, bob]);
    expect(await historiesIn(dir)).toEqual(sorted(ends));
    for (const { path, items } of await loadAll(dir))
      expect(read(path, "transcript.md").match(/The customer.*/g)).toEqual([items[0].content]);
  });

  test.each([
    [
      "says less",
      [system("The customer is Alice.\nBe brief."), user("Hi.")],
      [system("Be brief."), user("Hi.")],
    ],
    ["is missing", alice, [user("Hi.")]],
    ["follows the request", alice.toReversed(), bob.toReversed()],
  ])("hand no folder to a look-alike whose own %s", async (_, first, opening) => {
    const second = [...opening, model("Hello."), user("A refund.")];
    expect(await historiesIn(await showAll([first, second]))).toEqual(sorted([first, second]));
  });

  test("keep one-shot jobs apart, also when they come at once", async () => {
    const dir = scratch();
    const jobs = Array.from({ length: 20 }, (_, index) => [system(`Document ${index}.`), user("Sum it up.")]);
    expect((await Promise.all([...jobs, ...jobs].map((job) => archiveIn(dir).show(job)))).flat()).toEqual([]);
    expect(await historiesIn(dir)).toEqual(sorted(jobs));
  });

  test("with a timestamp cost one small folder, and the transcript gains each new text", async () => {
    const run = [1, 2, 3, 4].map((turn) => chat(turn).with(0, system(`It is 9:0${turn}.`)));
    const dir = await showAll([...run, ...run]);
    expect(await historiesIn(dir)).toEqual(sorted([run[0], run[3]]));
    const { path } = (await loadAll(dir)).find(({ itemCount }) => itemCount > 2);
    expect(read(path, "transcript.md").match(/(?<=It is )9:0\d/g)).toEqual(["9:02", "9:03", "9:04"]);
  });
});

describe("a passing note", () => {
  const base = [user("Clean up."), model("Drop the table?")];
  const short = [...base, user("No"), model("Fine."), user("Bye.")];

  test("is not the rest of a line", async () => {
    const long = [...base, user("No, I do not know yet. Ask Dana first.")];
    expect(await historiesIn(await showAll([long, short, long]))).toEqual(sorted([long, short]));
  });

  test("that comes back gets a folder when it goes on, or is no mere retry", async () => {
    const at = (time, items) => [system(`It is ${time}.`), ...items];
    const tip = [...base, user("No\nAsk Dana first.")];
    for (const again of [at("9:00", [...tip, model("I will."), user("Good.")]), at("9:05", tip)]) {
      const dir = await showAll([at("9:00", tip), at("9:00", short), at("9:00", tip), again, again]);
      expect(await historiesIn(dir)).toEqual(sorted([at("9:00", short), again]));
    }
  });

  const call = (id) => ({
    role: "assistant",
    tool_calls: [{ id, type: "function", function: { name: "read", arguments: "{}" } }],
  });
  const loop = (id, content = "A file.") => [call(id), { role: "tool", tool_call_id: id, content }];
  const asked = (turn) => user(`Question ${turn}?\n<context>File ${turn} is open.</context>`);

  test.each([
    ["short", "A file."],
    ["very long", "x".repeat(600_000)],
  ])("may last for a whole loop of %s tool results", async (_, result) => {
    const run = [];
    let past = [];
    for (const turn of [1, 2, 3]) {
      const steps = [...loop(`a${turn}`, result), ...loop(`b${turn}`, result), ...loop(`c${turn}`)];
      for (const length of [0, 2, 6]) run.push([...past, asked(turn), ...steps.slice(0, length)]);
      past = [...past, user(`Question ${turn}?`), ...steps, model(`Answer ${turn}.`)];
    }
    const dir = await showAll([...run, run[1], run[5]]);
    expect(await historiesIn(dir)).toEqual(sorted([run.at(-1)]));
  });

  const plain = user("Question 1?");
  test.each([
    ["another call", [], [plain, ...loop("b"), model("Done.")]],
    ["a call left out", loop("b"), [plain, ...loop("b"), model("Done.")]],
    ["another result", [], [plain, ...loop("a", "Other text."), model("Done.")]],
    ["another request", [], [user("Question 2?"), ...loop("a"), model("Done.")]],
    [
      "a later turn",
      [model("Done."), user("More.")],
      [plain, ...loop("a"), model("Done."), user("More."), model("Yes.")],
    ],
  ])("does not explain %s", async (_, more, ending) => {
    const histories = [
      [...base, asked(1), ...loop("a"), ...more],
      [...base, ...ending],
    ];
    expect(await historiesIn(await showAll(histories))).toEqual(sorted(histories));
  });
});

describe("a log that was edited by hand", () => {
  async function redacted(history, text) {
    const dir = scratch();
    const { show } = archiveIn(dir);
    await show(history);
    const [{ path, id }] = await loadAll(dir);
    const log = join(path, "log-000001.jsonl");
    writeFileSync(log, read(log).replace(text, "X".repeat(text.length)));
    // File times may be coarser than this test is quick.
    utimesSync(log, new Date(), new Date(Date.now() + 2000));
    return { dir, path, id, show };
  }

  test.each([
    ["a look-alike", chat(4), [...chat(1), model("Hello."), user("A refund.")]],
    ["a fork from beyond the damage", chat(4), [...chat(2), model("Hello."), user("A refund.")]],
    ["a look-alike, where the last line is hit", chat(2).slice(0, -1), [...chat(1), model("Hello.")]],
  ])("keeps its transcript from %s", async (_, history, other) => {
    const { dir, path } = await redacted(history, "Bed 1");
    const transcript = read(path, "transcript.md");
    await showAll([other], dir);
    expect(read(path, "transcript.md")).toBe(transcript);
    expect(await historiesIn(dir)).toEqual(sorted([chat(1), other]));
  });

  test.each(["running", "new"])("is mended by a %s process, pages and all", async (kind) => {
    const { dir, path, show } = await redacted(chat(4), "Bed 1");
    expect((await openArchive({ dir }).list()).conversations).toMatchObject([{ itemCount: 2 }]);
    await (kind === "new" ? archiveIn(dir).show : show)(chat(5));
    expect(await loadAll(dir)).toMatchObject([{ items: chat(5) }]);
    await show(chat(6));
    expect(await loadAll(dir)).toMatchObject([{ items: chat(6) }]);
    expect(headingsIn(path)).toEqual(headingsFor(chat(6)));
  });
});

describe("a deleted conversation", () => {
  test.each(["on request", "beside a file of the user's", "by hand"])(
    "leaves its id to nobody (%s)",
    async (how) => {
      const dir = scratch();
      const { show } = archiveIn(dir);
      await show(chat(3));
      const [{ id, path }] = await loadAll(dir);
      if (how.includes("file")) writeFileSync(join(path, "mine.txt"), "");
      if (how === "by hand") rmSync(path, { recursive: true });
      else await openArchive({ dir }).delete(id);
      const other = [...chat(3).slice(0, -1), user("Something else.")];
      await show(other);
      await expect(openArchive({ dir }).delete(id)).rejects.toMatchObject({ code: "not-archived" });
      expect(await historiesIn(dir)).toEqual(sorted([other]));
    },
  );

  test("takes its checkpoints along, and a fork computes its own from the summaries", async () => {
    const dir = scratch();
    const { prepare, asked } = compactorOn(fileStore({ dir, archive: true }));
    await prepare(chat(20, "the roof"));
    const others = filesIn(dir, /checkpoints/);
    await prepare([...chat(20), user("A reminder.")]);
    await prepare(chat(21));
    const { id, path } = (await loadAll(dir)).find(({ title }) => title.includes("garden"));
    const fork = [...chat(20), model("No."), user("Why?")];
    await prepare(fork);
    const log = join(path, "log-000001.jsonl");
    writeFileSync(log, read(log).replaceAll("Bed", "XXX"));

    await openArchive({ dir }).delete(id);
    expect(filesIn(dir, /checkpoints/)).toEqual(others);
    expect(readdirSync(join(dir, "archive"))).toHaveLength(2);
    const paid = asked.splice(0).length;
    expect((await prepare(fork)).report).toMatchObject({ compacted: true, warnings: [] });
    expect(asked.length).toBeLessThan(paid / 2);
  });
});
