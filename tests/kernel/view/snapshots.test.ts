// Each snapshot is a whole view as the provider gets it. Its checkpoint id is a hash of the history and the
// stored layout, so a new id means that the stored format or the plan has changed.
// Rewrite them with `npm test -- snapshots -u`.
import { describe, expect, it } from "vitest";
import { recorder, requestOf, setUp, TASK } from "../../support/conversation.ts";
import { chat, contents, DIALECTS, messages, responses } from "../../support/dialects/index.ts";

const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n + 1)).join("\n");
const step = (id, name, args, result, failed = false) => ({ calls: [{ id, name, args, result, failed }] });

const read = (job, length) =>
  step(
    `read_${job}`,
    "read",
    { path: `src/jobs/${job}.ts` },
    `import { cron } from "../lib/cron.ts";\n${lines(length, (n) => `cron.add("${job}", { shard: ${n}, retries: 3 });`)}`,
  );

const SESSION = [
  { user: TASK },
  read("invoices", 120),
  step("edit_1", "edit", { path: "src/jobs/invoices.ts", old: "cron.add", new: "queue.add" }, "Edited."),
  step("test_1", "shell", { command: "npm test" }, "Error: no queue is named billing-eu\nexit code 1", true),
  { say: "The invoices are moved, but the queue does not exist yet." },
  { user: "It is described in https://wiki.example.com/queues. Do the refunds next." },
  read("refunds", 120),
  read("reminders", 180),
  { say: "The refunds and the reminders share one schedule." },
  { user: "Run the tests again." },
  step("test_2", "shell", { command: "npm test" }, "12 passed"),
];

/** Like YAML, so that a text of many lines reads as it does to the model. */
function show(value, indent = ""): string {
  const inner = `${indent}  `;
  if (typeof value === "string" && value.includes("\n")) return ` |\n${value.replace(/^(?=.)/gm, indent)}`;
  if (typeof value !== "object" || value === null || Object.keys(value).length === 0)
    return ` ${JSON.stringify(value)}`;
  if (Array.isArray(value))
    return value.map((member) => `\n${indent}- ${show(member, inner).trimStart()}`).join("");
  return Object.entries(value)
    .map(([name, member]) => `\n${indent}${name}:${show(member, inner)}`)
    .join("");
}

async function expectSnapshot(name, dialect, steps, options) {
  const { request, report } = await setUp(dialect, options).compactor.prepare(requestOf(dialect, steps));
  const page = { checkpoint: report.checkpoint ?? null, request: JSON.parse(JSON.stringify(request)) };
  await expect(`${show(page).trimStart()}\n`).toMatchFileSnapshot(`snapshots/${name}.${dialect.name}.txt`);
  return report;
}

describe("a whole view", () => {
  it.each([messages, responses])("with a pruned result, for $name", async (dialect) => {
    const steps = [{ user: TASK }, read("invoices", 120), read("refunds", 25), read("reminders", 2)];
    const report = await expectSnapshot("pruned", dialect, steps, { window: 2500 });
    expect(report.compaction.steps).toEqual(["prune"]);
  });

  it.each([chat, contents])("cut with the digest alone, for $name", async (dialect) => {
    const report = await expectSnapshot("digest", dialect, SESSION, { prune: false });
    expect(report.compaction).toMatchObject({ steps: ["cut"], strategy: "keep-window" });
  });

  it.each([messages, responses])("cut with a summary and notes, for $name", async (dialect) => {
    const report = await expectSnapshot("summary", dialect, SESSION, {
      prune: false,
      summarizer: recorder(() => "The invoices use the queue now.\nThe refunds and reminders do not yet.")
        .summarizer,
      notes: { plan: "1. Invoices\n2. Refunds\n3. Reminders" },
    });
    expect(report.compaction).toMatchObject({ steps: ["cut"], strategy: "head-summarize" });
  });

  it.each([chat, contents])("with a clipped result, for $name", async (dialect) => {
    const report = await expectSnapshot("clipped", dialect, [{ user: TASK }, read("invoices", 200)], {
      window: 600,
    });
    expect(report.compaction.steps).toEqual(["clip"]);
  });

  it.each(DIALECTS)("of a repaired history, for $name", async (dialect) => {
    const steps = [
      { user: TASK },
      step("test_1", "shell", { command: "npm test" }, undefined),
      { user: "Stop, that takes too long." },
      { say: "I have stopped." },
      { orphan: "12 passed" },
    ];
    const report = await expectSnapshot("repaired", dialect, steps, {});
    expect(report.warnings).toMatchObject([{ code: "history-mended" }]);
  });
});
