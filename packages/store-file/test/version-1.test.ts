// The folder version-1 was written by the first release. Never regenerate it: every later release must open it as it is.
import { cpSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { fileStore } from "../src/index.ts";
import { compactorOn, filesIn, loadAll, model, read, scratch, user } from "./support.ts";

const FIXTURE = join(import.meta.dirname, "version-1");
const { messages } = JSON.parse(read(FIXTURE, "request.json"));
const view = JSON.parse(read(FIXTURE, "view.json"));

function open() {
  const dir = scratch();
  cpSync(join(FIXTURE, "store"), dir, { recursive: true });
  const store = fileStore({ dir, archive: true });
  return { dir, store, ...compactorOn(store, { namespace: "bakery" }) };
}

test("its checkpoint gives the same view", async () => {
  const { prepare } = open();
  const { request, report } = await prepare(messages);
  expect(JSON.stringify(request.messages)).toBe(JSON.stringify(view.messages));
  expect(report).toMatchObject({ compacted: false, warnings: [] });
});

test("its summary is read", async () => {
  const { dir, store } = open();
  const [path] = filesIn(dir, /summaries/);
  expect(await store.getSummary(basename(path, ".json"))).toContain("The user is planning a week of baking.");
});

test("its archive loads, and goes on in the same folder", async () => {
  const { dir, prepare } = open();
  const compactions = [{ length: messages.length, summary: expect.stringContaining("40 kg of wheat") }];
  const facts = { format: "openai-chat", namespace: "bakery", compactions, warnings: [] };
  expect(await loadAll(dir)).toMatchObject([{ ...facts, items: messages }]);

  const longer = [...messages, model("The shop is closed."), user("Good.")];
  await prepare(longer);
  expect(await loadAll(dir)).toMatchObject([{ ...facts, items: longer }]);
  expect(readdirSync(join(dir, "archive"))).toHaveLength(1);
});
