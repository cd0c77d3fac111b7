import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { memoryStore } from "@contextfold/core";
import { storeConformance } from "@contextfold/harness/store";
import { fileStore } from "@contextfold/store-file";
import { afterAll, describe, expect, it } from "vitest";

/** Opens stores that live in this process, one for each id. */
function inProcess(create) {
  const stores = {};
  return (id) => (stores[id] ??= create());
}

storeConformance(it, { name: "memory", open: inProcess(memoryStore) });

describe("on disk", () => {
  const folder = mkdtempSync(join(tmpdir(), "contextfold-stores-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  storeConformance(it, { name: "file", open: (id) => fileStore({ dir: join(folder, id) }) });
});

describe("the store suite", () => {
  /** Runs the tests whose names match, and resolves to how each ended. */
  async function outcomes(open, pattern) {
    const tests = [];
    storeConformance((name, _options, body) => pattern.test(name) && tests.push(body), { name: "it", open });
    const ended = [];
    for (const body of tests) {
      let outcome = "pass";
      await body({ skip: (reason) => (outcome = `skip: ${reason}`) }).catch((error) => {
        outcome = error.code === "ERR_ASSERTION" ? "fail" : error;
      });
      ended.push(outcome);
    }
    return ended;
  }

  const changed = (change) =>
    inProcess(() => {
      const sound = memoryStore();
      return { ...sound, ...change(sound, new Map()) };
    });
  const putting = (stays) =>
    changed((_sound, map) => ({
      find: async (keys) => map.get(keys.findLast((key) => map.has(key))),
      async put(checkpoint) {
        const existing = map.get(checkpoint.key);
        if (existing && stays(existing.revision, checkpoint.revision)) return existing;
        map.set(checkpoint.key, checkpoint);
        return checkpoint;
      },
    }));
  const leasing = ({
    blocks = (held, holder) => held.holder !== holder,
    ends = (_held, ms) => Date.now() + ms,
  }) =>
    changed((_sound, map) => ({
      async lease(key, holder, ms) {
        const held = map.get(key);
        if (held?.until > Date.now() && blocks(held, holder, ms)) return false;
        map.set(key, { holder, until: ms && ends(held, ms) });
        return true;
      },
    }));
  const summarizing = (change) =>
    changed((sound) => ({ setSummary: (key, summary) => sound.setSummary(key, change(summary)) }));
  const finding = (change) => changed((sound) => ({ find: (keys) => sound.find(change(keys)) }));
  const racy = changed((sound) => ({
    async put(checkpoint) {
      const existing = await sound.find([checkpoint.key]);
      if (existing?.revision >= checkpoint.revision) return existing;
      await sound.put(checkpoint);
      return checkpoint;
    },
  }));

  it.each([
    ["shares nothing between workers", () => memoryStore(), /second compactor/],
    ["prefers the first key", finding((keys) => keys.toReversed()), /each fork/],
    ["looks only at the newest keys", finding((keys) => keys.slice(-5000)), /20,000 keys/],
    ["lets the last put win", putting(() => false), /keeps the first/],
    ["never replaces a checkpoint", putting(() => true), /higher revision/],
    ["compares revisions as text", putting((old, next) => `${old}` >= `${next}`), /higher revision/],
    ["looks and then writes", racy, /racing puts/],
    ["lets the last compactor win", putting(() => false), /agree on one view/],
    ["forgets summaries", changed(() => ({ setSummary: async () => {} })), /reuse the summaries/],
    ["writes summaries as UTF-8", summarizing((text) => text.toWellFormed()), /any text in a summary/],
    ["ends text at NUL", summarizing((text) => text.split("\0")[0]), /any text in a summary/],
    ["cuts long text", summarizing((text) => text.slice(0, 2 ** 20)), /summary of 2 MB/],
    ["leases to everybody", leasing({ blocks: () => false }), /each summary once/],
    [
      "lets anybody release",
      leasing({ blocks: (held, who, ms) => ms && held.holder !== who }),
      /give a lease up/,
    ],
    ["does not renew", leasing({ ends: (held, ms) => held?.until ?? Date.now() + ms }), /renew a lease/],
    ["leases for ever", leasing({ ends: () => Infinity }), /not renewed/],
  ])("fails a store that %s", async (_fault, open, pattern) => {
    expect(await outcomes(open, pattern)).toEqual(["fail"]);
  });

  it("passes the same stand-ins without their faults", async () => {
    const sound = putting((old, next) => old >= next);
    expect(new Set(await outcomes(sound, /keeps the first|higher revision/))).toEqual(new Set(["pass"]));
    expect(new Set(await outcomes(leasing({}), /lease|once/))).toEqual(new Set(["pass"]));
  });

  it("says why it skips the leases of a store that has none", async () => {
    expect(await outcomes(inProcess(memoryStore), /renew a lease/)).toEqual([
      expect.stringMatching(/^skip: .*no lease/),
    ]);
  });

  it("loads no SDK and no adapter", () => {
    const script = `
      import { registerHooks } from "node:module";
      registerHooks({ resolve: (name, context, next) => (console.log(name), next(name, context)) });
      await import("@contextfold/harness/store");`;
    const flags = ["--conditions=@contextfold/source", "--input-type=module", "--eval", script];
    const names = execFileSync(process.execPath, flags, { cwd: import.meta.dirname, encoding: "utf8" });
    expect(new Set(names.match(/^(?!\.|node:).+/gm))).toEqual(
      new Set(["@contextfold/harness/store", "@contextfold/core"]),
    );
  });
});
