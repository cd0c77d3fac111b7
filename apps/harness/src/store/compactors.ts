import assert from "node:assert/strict";
import type { Store } from "@contextfold/core";
import { assertSame, ODD_TEXTS, type StoreCase } from "./case.ts";
import { chat, type Message, workerOn } from "./chat.ts";

/** Has a new worker compact the history, and resolves to its view. */
async function compact(store: Store, history: Message[], namespace?: string): Promise<string> {
  const worker = workerOn(store, namespace);
  const { view, report } = await worker.send(history);
  assert.deepEqual(report.warnings, []);
  assert.ok(report.compacted && worker.prompts.length > 0, "The history was not summarized anew.");
  return view;
}

/** Has a new worker send the history from what is stored, and resolves to its view. */
async function reuse(store: Store, history: Message[], namespace?: string): Promise<string> {
  const worker = workerOn(store, namespace);
  const { view, report } = await worker.send(history);
  assert.deepEqual(report.warnings, []);
  assert.ok(!report.compacted && worker.prompts.length === 0, "The stored checkpoint was not used.");
  return view;
}

/** Whether the later view repeats the earlier one, up to where that ends or has `text`. */
function assertGrows(later: string, earlier: string, text = "]}"): void {
  const start = earlier.slice(0, earlier.lastIndexOf(text));
  assert.ok(later.startsWith(start), "The view did not build on the stored one.");
}

export const COMPACTOR_CASES: readonly StoreCase[] = [
  {
    claim: "has a second compactor send the same bytes, with no summarizer call",
    async run(one, other) {
      const topic = ODD_TEXTS.join(" ");
      const view = await compact(one, chat(24, topic));
      assertSame(await reuse(other, chat(24, topic)), view, "The views differ.");
      assertGrows(await reuse(other, chat(25, topic)), view);
    },
  },
  {
    claim: "has a later compaction reuse the summaries of an earlier one",
    async run(one, other) {
      await compact(one, chat(24));
      const worker = workerOn(other);
      const { view, report } = await worker.send(chat(48));
      assert.ok(report.compacted && worker.prompts.length > 0);
      assert.ok(!worker.prompts.join().includes("Answer 0."), "The first chunk was summarized again.");
      assertSame(await reuse(one, chat(48)), view, "The views differ.");
    },
  },
  {
    claim: "serves each fork the newest checkpoint that matches it",
    async run(one, other) {
      const trunk = await compact(one, chat(24));
      const reworded: Message[] = [...chat(24).slice(0, -1), { role: "user", text: "Put another way?" }];
      assertGrows(await reuse(other, reworded), trunk, "Question 24");

      const forks = ["left", "right"].map((topic) => [...chat(24), ...chat(24, topic).slice(1)]);
      const views: string[] = [];
      for (const fork of forks) views.push(await compact(one, fork));
      for (const [index, fork] of forks.entries())
        assertSame(await reuse(other, fork), views[index], "A fork was given another view.");
      assertSame(await reuse(other, chat(24)), trunk, "The trunk was given another view.");
    },
  },
  {
    claim: "has racing compactors agree on one view",
    async run(one, other) {
      const sent = await Promise.all([one, other, one, other].map((store) => workerOn(store).send(chat(24))));
      const stored = await reuse(one, chat(24));
      for (const { view } of sent) assertSame(view, stored, "The views differ.");
    },
  },
  {
    claim: "keeps namespaces apart",
    async run(one, other) {
      const views = new Map<string | undefined, string>();
      for (const namespace of [undefined, "acme", "Acme", "../acme:*"])
        views.set(namespace, await compact(one, chat(24), namespace));
      assert.equal(new Set(views.values()).size, views.size);
      for (const [namespace, view] of views)
        assertSame(await reuse(other, chat(24), namespace), view, "A namespace was given another view.");
    },
  },
];
