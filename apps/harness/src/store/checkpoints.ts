import assert from "node:assert/strict";
import { assertSame, checkpointOf, keyOf, largeText, ODD_TEXTS, type StoreCase } from "./case.ts";

const [A, B, C] = [keyOf("a"), keyOf("b"), keyOf("c")];
const RACERS = 12;

export const CHECKPOINT_CASES: readonly StoreCase[] = [
  {
    claim: "finds a checkpoint under its own key and no other",
    async run(one, other) {
      assert.equal(await other.find([A]), undefined);
      assert.deepEqual(await one.put(checkpointOf(A, 1)), checkpointOf(A, 1));
      assert.deepEqual(await other.find([A]), checkpointOf(A, 1));
      const nearly = [`f${A.slice(1)}`, `${A.slice(0, -1)}0`];
      for (const keys of [[], [B, C], nearly]) assert.equal(await other.find(keys), undefined);
    },
  },
  {
    claim: "prefers the last key, whatever the revisions and the order of writing",
    async run(one, other) {
      await one.put(checkpointOf(B, 1));
      await one.put(checkpointOf(A, 7));
      assert.deepEqual(await other.find(Object.freeze([A, B, C])), checkpointOf(B, 1));
      assert.deepEqual(await other.find(Object.freeze([C, B, A])), checkpointOf(A, 7));
    },
  },
  {
    claim: "keeps the first of a revision, and answers a later put with it",
    async run(one, other) {
      const first = checkpointOf(A, 2, "First.");
      await one.put(first);
      for (const revision of [2, 1]) assert.deepEqual(await other.put(checkpointOf(A, revision)), first);
      assert.deepEqual(await one.put(first), first);
      assert.deepEqual(await other.find([A]), first);
    },
  },
  {
    claim: "lets a higher revision take over, comparing them as numbers",
    async run(one, other) {
      for (const revision of [1, 2, 9, 10, 100]) {
        assert.deepEqual(await one.put(checkpointOf(A, revision)), checkpointOf(A, revision));
        assert.deepEqual(await other.find([A]), checkpointOf(A, revision));
      }
      assert.deepEqual(await other.put(checkpointOf(A, 99)), checkpointOf(A, 100));
    },
  },
  {
    claim: "gives racing puts one winner",
    async run(one, other) {
      for (const key of [A, B, C]) {
        const rivals = Array.from({ length: RACERS }, (_, index) => checkpointOf(key, 1, `Rival ${index}.`));
        const winners = await Promise.all(rivals.map((rival, index) => (index % 2 ? one : other).put(rival)));
        const stored = await one.find([key]);
        assert.ok(rivals.some(({ id }) => id === stored?.id));
        for (const winner of winners) assert.deepEqual(winner, stored);
      }
    },
  },
  {
    claim: "ends a race between revisions with the highest",
    async run(one, other) {
      const revisions = [3, 8, 12, 1, 11, 5, 2, 9];
      await Promise.all(
        revisions.map(async (revision, index) => {
          const winner = await (index % 2 ? one : other).put(checkpointOf(A, revision));
          assert.ok(winner.revision >= revision, "A put was answered with a lower revision than its own.");
        }),
      );
      assert.deepEqual(await one.find([A]), checkpointOf(A, 12));
    },
  },
  {
    claim: "files a checkpoint under `key`, and keeps members that it does not know",
    async run(one, other) {
      const copy = { ...checkpointOf(B, 1), key: A, later: { empty: [], none: {}, large: 2 ** 53 - 1 } };
      await one.put(copy);
      assert.deepEqual(await other.find([A]), copy);
      assert.equal(await other.find([B]), undefined);
    },
  },
  {
    claim: "finds a checkpoint anywhere among 20,000 keys",
    async run(one, other) {
      const keys = Array.from({ length: 20_000 }, (_, index) => keyOf(index));
      assert.equal(await other.find(keys), undefined);
      for (const index of [0, 9_999, 19_000, 19_999]) {
        const checkpoint = await one.put(checkpointOf(keyOf(index), 1));
        assert.deepEqual(await other.find(keys), checkpoint);
      }
    },
  },
  {
    claim: "keeps any text in a checkpoint, NUL and lone surrogates included",
    async run(one, other) {
      for (const [index, text] of ODD_TEXTS.entries()) {
        const checkpoint = checkpointOf(keyOf(index), 1, text);
        await one.put(checkpoint);
        assert.deepEqual(await other.find([checkpoint.key]), checkpoint);
        assert.deepEqual(await other.put(checkpointOf(checkpoint.key, 1)), checkpoint);
      }
    },
  },
  {
    claim: "keeps a checkpoint of 2 MB",
    async run(one, other) {
      const checkpoint = checkpointOf(A, 1, largeText());
      await one.put(checkpoint);
      assertSame(await other.find([A]), checkpoint, "The checkpoint came back changed, or not at all.");
    },
  },
];
