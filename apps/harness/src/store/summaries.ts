import assert from "node:assert/strict";
import { assertSame, checkpointOf, keyOf, largeText, ODD_TEXTS, type StoreCase } from "./case.ts";

const [A, B] = [keyOf("a"), keyOf("b")];

export const SUMMARY_CASES: readonly StoreCase[] = [
  {
    claim: "keeps the latest summary under each key",
    async run(one, other) {
      assert.equal(await other.getSummary(A), undefined);
      for (const summary of ["The first, which is longer.", "The second."]) {
        await one.setSummary(A, summary);
        assert.equal(await other.getSummary(A), summary);
      }
      assert.equal(await other.getSummary(B), undefined);
    },
  },
  {
    claim: "keeps a summary apart from a checkpoint with the same key",
    async run(one, other) {
      await one.setSummary(A, "A summary.");
      assert.equal(await other.find([A]), undefined);
      await one.put(checkpointOf(A, 1));
      assert.equal(await other.getSummary(A), "A summary.");
      await one.setSummary(A, "Another.");
      assert.deepEqual(await other.find([A]), checkpointOf(A, 1));
    },
  },
  {
    claim: "ends a race between summaries with one of them, whole",
    async run(one, other) {
      const rivals = Array.from({ length: 8 }, (_, index) => String(index).repeat(50_000 - 1000 * index));
      await Promise.all(rivals.map((rival, index) => (index % 2 ? one : other).setSummary(A, rival)));
      assert.ok(rivals.includes((await one.getSummary(A)) ?? ""), "The stored summary is none of those set.");
    },
  },
  {
    claim: "keeps any text in a summary, NUL and lone surrogates included",
    async run(one, other) {
      for (const [index, text] of ODD_TEXTS.entries()) {
        await one.setSummary(keyOf(index), text);
        assert.equal(await other.getSummary(keyOf(index)), text);
      }
    },
  },
  {
    claim: "keeps a summary of 2 MB",
    async run(one, other) {
      const summary = largeText();
      await one.setSummary(A, summary);
      assertSame(await other.getSummary(A), summary, "The summary came back changed, or not at all.");
    },
  },
];
