import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { checkpointOf, keyOf, type StoreCase } from "./case.ts";
import { chat, workerOn } from "./chat.ts";

const [A, B] = [keyOf("a"), keyOf("b")];
const SHORT_MS = 100;
/** Outlasts a test, so that no outcome depends on the speed of the machine. */
const LONG_MS = 600_000;
const PATIENCE_MS = 3000;

const cases: StoreCase[] = [
  {
    claim: "leases each key to one of those who race for it",
    async run(one, other) {
      for (const key of [A, B]) {
        const asked = Array.from({ length: 12 }, (_, index) =>
          (index % 2 ? one : other).lease?.(key, `holder ${index}`, LONG_MS),
        );
        assert.deepEqual((await Promise.all(asked)).sort(), [...Array(11).fill(false), true]);
      }
    },
  },
  {
    claim: "lets only the holder give a lease up",
    async run(one, other) {
      assert.equal(await one.lease?.(A, "first", LONG_MS), true);
      await other.lease?.(A, "second", 0);
      assert.equal(await other.lease?.(A, "second", LONG_MS), false);
      await one.lease?.(A, "first", 0);
      assert.equal(await other.lease?.(A, "second", LONG_MS), true);
      assert.equal(await one.lease?.(A, "first", LONG_MS), false);
    },
  },
  {
    claim: "lets the holder renew a lease",
    async run(one, other) {
      assert.equal(await one.lease?.(A, "first", SHORT_MS), true);
      assert.equal(await one.lease?.(A, "first", LONG_MS), true);
      await sleep(2 * SHORT_MS);
      assert.equal(await other.lease?.(A, "second", LONG_MS), false);
    },
  },
  {
    claim: "ends a lease that is not renewed, however often others ask",
    async run(one, other) {
      assert.equal(await one.lease?.(A, "dead", SHORT_MS), true);
      for (let waited = 0; !(await other.lease?.(A, "second", LONG_MS)); waited += SHORT_MS / 4) {
        assert.ok(waited < PATIENCE_MS, `A lease of ${SHORT_MS} ms still held after ${waited} ms.`);
        await sleep(SHORT_MS / 4);
      }
      assert.equal(await one.lease?.(A, "dead", LONG_MS), false);
    },
  },
  {
    claim: "keeps a lease apart from the data under its key",
    async run(one, other) {
      await one.setSummary(A, "A summary.");
      assert.equal(await one.lease?.(A, "first", LONG_MS), true);
      await other.put(checkpointOf(A, 1));
      assert.equal(await other.lease?.(A, "second", LONG_MS), false);
      await one.lease?.(A, "first", 0);
      assert.equal(await other.getSummary(A), "A summary.");
      assert.deepEqual(await other.find([A]), checkpointOf(A, 1));
    },
  },
  {
    claim: "has racing compactors pay for each summary once",
    async run(one, other) {
      const workers = [one, other, one, other].map((store) => workerOn(store));
      // Two histories, so that the lease on a compaction is not enough.
      const sent = await Promise.all(workers.map((worker, index) => worker.send(chat(index < 2 ? 24 : 30))));
      for (const { report } of sent) assert.deepEqual(report.warnings, []);
      const prompts = workers.flatMap((worker) => worker.prompts);
      assert.ok(prompts.length > 0);
      assert.equal(prompts.length, new Set(prompts).size, "A summary was paid for twice.");
    },
  },
];

export const LEASE_CASES: readonly StoreCase[] = cases.map((each) => ({ ...each, needsLease: true }));
