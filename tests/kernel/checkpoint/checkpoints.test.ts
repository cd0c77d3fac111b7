import { memoryStore } from "@contextfold/core";
import { describe, expect, it } from "vitest";
import {
  call,
  chatSteps,
  recorder,
  render,
  requestOf,
  setUp,
  TASK,
  textOf,
  toolLoop,
  toolSteps,
} from "../../support/conversation.ts";
import { DIALECTS, messages } from "../../support/dialects/index.ts";
import { expectSound, extendsView } from "../../support/promise.ts";

/** A store that holds only JSON text, as one outside the process does. */
function serializing(store = memoryStore(), tamper = (checkpoint) => checkpoint) {
  const copy = (value) => value && JSON.parse(JSON.stringify(value));
  return {
    ...store,
    find: async (keys) => tamper(copy(await store.find(keys))),
    put: async (checkpoint) => copy(await store.put(copy(checkpoint))),
  };
}

describe.each(DIALECTS)("checkpoints, for $name", (dialect) => {
  it("give another compactor on the same store the same bytes, with no model call", async () => {
    const store = serializing();
    const { summarizer, prompts } = recorder();
    const first = await setUp(dialect, { store, summarizer }).compactor.prepare(toolLoop(dialect, 60));
    const calls = prompts.length;
    const second = await setUp(dialect, { store, summarizer }).compactor.prepare(toolLoop(dialect, 60));
    expect(JSON.stringify(second.request)).toBe(JSON.stringify(first.request));
    expect(second.report).toMatchObject({ compacted: false, checkpoint: first.report.checkpoint });
    expect(prompts.length).toBe(calls);
  });

  it("survive a changing system prompt, model and key order", async () => {
    const { compactor } = setUp(dialect);
    const steps = [{ user: TASK }, ...toolSteps(60)];
    const { report } = await compactor.prepare(requestOf(dialect, steps, { system: "It is 9:00." }));
    const reordered = render(dialect, steps).map((item) =>
      Object.fromEntries(Object.entries(item).reverse()),
    );
    const later = await compactor.prepare(
      dialect.request(reordered, { system: "It is 9:05.", model: "other" }),
    );
    expect(later.report).toMatchObject({ compacted: false, checkpoint: report.checkpoint });
    expect(textOf(later.request)).toContain("It is 9:05.");
  });

  it("cost no new compaction for a note that the caller drops each turn", async () => {
    const { compactor, ofType } = setUp(dialect);
    const withNote = (steps) =>
      requestOf(dialect, [
        { user: TASK },
        ...toolSteps(steps - 1),
        { calls: [call(steps - 1)], note: `Reminder ${steps}.` },
      ]);
    for (const steps of [60, 61, 62])
      expectSound(dialect, (await compactor.prepare(withNote(steps))).request, 8000, `Reminder ${steps}.`);
    expectSound(dialect, (await compactor.prepare(toolLoop(dialect, 63))).request, 8000, TASK);
    expect(ofType("start")).toHaveLength(1);
  });

  it("cost no new compaction for several passing notes either", async () => {
    const { compactor, ofType } = setUp(dialect);
    for (const steps of [60, 61, 62]) {
      const notes = [
        { user: `Found ${steps}.` },
        { user: `Reminder ${steps}.` },
        { system: `It is 9:${steps}.` },
      ];
      await compactor.prepare(requestOf(dialect, [{ user: TASK }, ...toolSteps(steps), ...notes]));
    }
    expect(ofType("start")).toHaveLength(1);
  });

  it("notice an item that was edited in place", async () => {
    const { compactor } = setUp(dialect);
    const history = render(dialect, [
      { user: "The password is swordfish." },
      { say: "Noted." },
      ...chatSteps(30),
      { user: TASK },
    ]);
    expect(textOf((await compactor.prepare(dialect.request(history))).request)).toContain("swordfish");
    if (history[0].parts) history[0].parts[0].text = "Never mind.";
    else history[0].content = "Never mind.";
    expect(textOf((await compactor.prepare(dialect.request(history))).request)).not.toContain("swordfish");
  });

  it("let a fork fall back on the newest checkpoint that it shares", async () => {
    const { compactor } = setUp(dialect);
    const early = await compactor.prepare(toolLoop(dialect, 40));
    await compactor.prepare(toolLoop(dialect, 80));
    const fork = await compactor.prepare(
      requestOf(dialect, [{ user: TASK }, ...toolSteps(41), { calls: [call("other")] }]),
    );
    expect(fork.report).toMatchObject({ compacted: false, checkpoint: early.report.checkpoint });
  });

  it("are rebuilt when an item in the head becomes pinned", async () => {
    let pinned = "nothing";
    const { compactor } = setUp(dialect, { pin: (item) => textOf(item).includes(pinned) });
    await compactor.prepare(toolLoop(dialect, 60));
    pinned = "«end 3»";
    const { request, report } = await compactor.prepare(toolLoop(dialect, 60));
    expect(report.compaction.trigger).toBe("repair");
    expect(textOf(request)).toContain(call(3).result);
    expect((await compactor.prepare(toolLoop(dialect, 61))).report.compacted).toBe(false);
  });
});

describe("checkpoints", () => {
  const request = () => toolLoop(messages, 60);

  it("ignore cache markers, also where text was made a block to carry one", async () => {
    const { compactor } = setUp(messages);
    const { report } = await compactor.prepare(request());
    const marked = request();
    marked.messages[0].content = [{ type: "text", text: TASK, cache_control: { type: "ephemeral" } }];
    marked.messages[4].content[0].cache_control = { type: "ephemeral" };
    const later = await compactor.prepare(marked);
    expect(later.report).toMatchObject({ compacted: false, checkpoint: report.checkpoint });
    expect(later.request.messages).toContain(marked.messages[0]);
  });

  it("keep namespaces apart, summaries included", async () => {
    const { summarizer, prompts } = recorder();
    const { compactor } = setUp(messages, { summarizer, namespace: ({ tenant }) => tenant });
    await compactor.prepare({ ...request(), tenant: "a" });
    const calls = prompts.length;
    expect((await compactor.prepare({ ...request(), tenant: "b" })).report.compacted).toBe(true);
    expect(prompts.length).toBe(2 * calls);
    await expect(compactor.prepare(request())).rejects.toMatchObject({ code: "invalid-option" });
  });

  it("make the loser of a race adopt the winner", async () => {
    const store = serializing();
    const gate = Promise.withResolvers();
    const slow = setUp(messages, {
      store,
      summarizer: { model: "slow", summarize: () => gate.promise },
    }).compactor.prepare(request());
    const fast = await setUp(messages, { store, summarizer: async () => "The fast one." }).compactor.prepare(
      request(),
    );
    gate.resolve("The slow one.");
    expect((await slow).request).toEqual(fast.request);
  });

  it("do not lose messages that are added while a summary is being written", async () => {
    const gate = Promise.withResolvers();
    const { compactor } = setUp(messages, { summarizer: () => gate.promise });
    const live = request();
    const pending = compactor.prepare(live);
    live.messages.push(...render(messages, [{ say: "Done." }, { user: "One more thing." }]));
    gate.resolve("Notes.");
    const first = await pending;
    expect(textOf(first.request)).not.toContain("One more thing.");
    const next = await compactor.prepare(live);
    expectSound(messages, next.request, 8000, "One more thing.");
    expect(extendsView(messages, first.request, next.request)).toBe(true);
  });

  it("are not changed by what a caller does to a view", async () => {
    const { compactor } = setUp(messages, { window: 32_000 });
    const history = requestOf(messages, [{ user: TASK }, ...toolSteps(14, 2000)]);
    const first = (await compactor.prepare(history)).request;
    const bytes = JSON.stringify(first);
    first.messages[2].content[0].content = "scribble";
    expect(JSON.stringify((await compactor.prepare(history)).request)).toBe(bytes);
  });

  it.each([
    ["altered", (checkpoint) => ({ ...checkpoint, layout: { ...checkpoint.layout, cut: 2 } })],
    ["half written", ({ key, revision }) => ({ key, revision })],
    ["from a later version", (checkpoint) => ({ ...checkpoint, version: 99 })],
    ["filed under another history", (checkpoint) => ({ ...checkpoint, key: "f".repeat(64) })],
  ])("are ignored with a warning when %s", async (_damage, damage) => {
    const store = memoryStore();
    const sound = await setUp(messages, { store }).compactor.prepare(request());
    const damaged = serializing(store, (checkpoint) => checkpoint && damage(checkpoint));
    const { request: view, report } = await setUp(messages, { store: damaged }).compactor.prepare(request());
    expect(report.warnings).toMatchObject([{ code: "checkpoint-ignored" }]);
    expect(view).toEqual(sound.request);
  });

  it("supersede a damaged checkpoint that holds their place", async () => {
    const store = memoryStore();
    const corrupting = {
      ...store,
      put: async (checkpoint) => (await store.put({ ...checkpoint, id: "damaged" })) && checkpoint,
    };
    await setUp(messages, { store: corrupting }).compactor.prepare(request());
    const { compactor } = setUp(messages, { store });
    await compactor.prepare(request());
    expect((await compactor.prepare(request())).report).toMatchObject({ compacted: false, warnings: [] });
  });

  it("are not in force unless they were stored", async () => {
    const cause = new Error("disk full");
    const { compactor, ofType } = setUp(messages, {
      store: { ...memoryStore(), put: () => Promise.reject(cause) },
    });
    await expect(compactor.prepare(request())).rejects.toMatchObject({ code: "store-failed", cause });
    expect(ofType("end")).toMatchObject([{ error: { code: "store-failed" }, report: { compacted: false } }]);
  });

  it("only warn when a write after the commit, or the summary cache, fails", async () => {
    const store = memoryStore();
    let writes = 0;
    const fail = () => Promise.reject(new Error("down"));
    const flaky = {
      ...store,
      put: (checkpoint) => (writes++ === 0 ? store.put(checkpoint) : fail()),
      getSummary: fail,
      setSummary: fail,
    };
    const { report } = await setUp(messages, {
      store: flaky,
      summarizer: recorder().summarizer,
    }).compactor.prepare(request());
    expect(report.compaction.strategy).toBe("head-summarize");
    expect(report.warnings.map(({ code }) => code)).toEqual(["store-failed", "store-failed"]);
  });

  it("pay once for their summaries while the store takes nothing", async () => {
    const full = () => Promise.reject(new Error("ENOSPC"));
    const { summarizer, prompts } = recorder();
    const { compactor } = setUp(messages, {
      summarizer,
      store: { ...memoryStore(), put: full, setSummary: full },
    });
    const calls = [];
    for (let attempt = 0; attempt < 2; attempt++) {
      await expect(compactor.prepare(request())).rejects.toMatchObject({ code: "store-failed" });
      calls.push(prompts.splice(0).length > 0);
    }
    expect(calls).toEqual([true, false]);
  });

  it("never take in a cached summary that was damaged, or filed under another key", async () => {
    for (const damage of [(text) => text.replace("billing", "audit"), (_, first) => first]) {
      const summaries = new Map();
      const cache = {
        getSummary: async (key) => summaries.get(key),
        setSummary: async (key, text) => void summaries.set(key, text),
      };
      const { summarizer, prompts } = recorder(() => `Goal: move the billing jobs, ${prompts.length}.`);
      const prepare = () =>
        setUp(messages, { summarizer, store: { ...memoryStore(), ...cache } }).compactor.prepare(
          toolLoop(messages, 40),
        );
      await prepare();
      const [first] = summaries.values();
      for (const [key, text] of summaries) summaries.set(key, damage(text, first));
      const calls = prompts.length;
      const { request, report } = await prepare();
      expect(report.warnings).toMatchObject([{ code: "summary-ignored" }]);
      expect(prompts.length).toBeGreaterThan(calls);
      expect(textOf(request)).toContain(`Goal: move the billing jobs, ${prompts.length}.`);
    }
  });

  it("are shown to an archive, whose note joins the compacted view and whose failure only warns", async () => {
    const shown = [];
    const archive = async ({ format, namespace, entries, checkpoint }) => {
      shown.push([format, namespace, entries.length, checkpoint?.revision]);
      if (entries.length === 5) throw new Error(`No room for ${TASK}`);
      return "Your state is in state.md.";
    };
    const { compactor } = setUp(messages, { namespace: "acme", store: { ...memoryStore(), archive } });
    const short = toolLoop(messages, 2);
    const first = await compactor.prepare(short);
    expect(first.request).toBe(short);
    expect(first.report.warnings).toEqual([
      { code: "archive-failed", message: expect.not.stringContaining(TASK) },
    ]);
    const { request } = await compactor.prepare(toolLoop(messages, 40));
    expect(textOf(request).match(/Your state is in state\.md\./g)).toHaveLength(1);
    expect(shown).toEqual([
      ["anthropic", "acme", 5, undefined],
      ["anthropic", "acme", 81, undefined],
      ["anthropic", "acme", 81, 1],
    ]);
  });

  it("are evicted oldest first from a full store, which costs only a recomputation", async () => {
    const { compactor } = setUp(messages, { store: memoryStore({ maxBytes: 60_000 }) });
    const conversation = (n) => requestOf(messages, [{ user: `Task ${n}` }, ...toolSteps(60)]);
    const first = await compactor.prepare(conversation(0));
    for (let n = 1; n <= 20; n++) await compactor.prepare(conversation(n));
    expect((await compactor.prepare(conversation(20))).report.compacted).toBe(false);
    expect(await compactor.prepare(conversation(0))).toMatchObject({
      request: first.request,
      report: { compacted: true },
    });
  });
});
