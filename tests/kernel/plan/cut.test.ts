import { describe, expect, it } from "vitest";
import {
  call,
  chatSteps,
  occurrences,
  recordOf,
  render,
  requestOf,
  setUp,
  TASK,
  textOf,
  toolLoop,
  toolSteps,
} from "../../support/conversation.ts";
import { count } from "../../support/count.ts";
import { DIALECTS } from "../../support/dialects/index.ts";
import { expectSound } from "../../support/promise.ts";
import { image, prose } from "../../support/text.ts";

describe.each(DIALECTS)("cutting, for $name", (dialect) => {
  const viewOf = async (steps, options = {}, requestOptions = {}) =>
    (
      await setUp(dialect, { prune: false, ...options }).compactor.prepare(
        requestOf(dialect, steps, requestOptions),
      )
    ).request;

  it("never lets a result outlive its call, wherever the cut falls", async () => {
    const steps = [
      { user: TASK },
      ...Array.from({ length: 30 }, (_, n) => ({
        calls: [call(`${n}a`, 150), call(`${n}b`, 90)],
        signature: `s${n}`,
      })),
    ];
    for (let window = 3000; window < 7000; window += 250)
      expectSound(dialect, await viewOf(steps, { window }), window, TASK);
  });

  it("passes the items that it keeps on as the same objects", async () => {
    const request = toolLoop(dialect, 40);
    const history = new Set(dialect.items(request));
    const view = dialect.items((await setUp(dialect, { prune: false }).compactor.prepare(request)).request);
    expect(view.filter((item) => !history.has(item))).toEqual([view[0]]);
  });

  it("bounds the tail in tokens, and takes the earliest cut that fits", async () => {
    const tail = dialect.items(await viewOf([{ user: TASK }, ...toolSteps(100, 100)])).slice(2);
    expect(count(tail)).toSatisfy((tokens) => tokens > 0.15 * 8000 && tokens <= 0.2 * 8000);
  });

  it("keeps the current turn and two before it without a model, and says how much went", async () => {
    const view = await viewOf([...chatSteps(100, 60), { user: TASK }]);
    expect(dialect.userTexts(dialect.items(view)).slice(1)).toEqual(["Question 98?", "Question 99?", TASK]);
    expect(recordOf(dialect, view)).toMatch(/196 earlier items \(about [\d,]+ tokens\) were removed/);
  });

  it("prefers a cut at a user turn", async () => {
    const view = await viewOf([
      { user: "First" },
      ...toolSteps(30),
      { say: "Done." },
      { user: TASK },
      ...toolSteps(3, 300, 30),
    ]);
    expect(textOf(dialect.items(view)[1])).toContain(TASK);
    expect(recordOf(dialect, view)).not.toContain("current request is");
  });

  it("keeps a request that sat beside results, without them", async () => {
    const view = await viewOf([{ user: "First" }, { calls: [call("beside")], note: TASK }, ...toolSteps(40)]);
    expectSound(dialect, view, 8000, TASK);
    expect(textOf(view)).not.toContain("«end beside»");
  });

  it("marks finished requests as earlier, and puts the current one after them", async () => {
    const view = await viewOf([
      { user: "Do X." },
      ...toolSteps(20),
      { say: "X is done." },
      { user: "Do Y." },
      ...toolSteps(8, 300, 20),
    ]);
    const [record, ...said] = dialect.userTexts(dialect.items(view));
    expect(said).toEqual(["Do Y."]);
    expect(record).toMatch(/<earlier-user-message[^>]*>\nDo X\.\n/);
    expect(record).toContain("assistant answered: X is done.");
  });

  it.each([
    ["waiting for the user", { say: "All done." }],
    ["in the middle of a tool loop", { calls: [call("last")] }],
    ["with a call still open", { calls: [{ ...call("open"), result: undefined }] }],
    ["with one of two calls still open", { calls: [call("done"), { ...call("open"), result: undefined }] }],
  ])("ends as the history ends when %s, and invents no request", async (_state, last) => {
    const view = await viewOf([{ user: TASK }, ...toolSteps(40), last]);
    const ending = dialect.render(last);
    expect(dialect.items(view).slice(-ending.length)).toEqual(ending);
    expect(dialect.userTexts(dialect.items(view)).slice(1)).toEqual([TASK]);
  });

  it("keeps instructions in order and unchanged, in a layout that the API takes", async () => {
    const steps = [
      { user: "Start" },
      { system: "Answer in French." },
      { say: "Oui." },
      ...chatSteps(40),
      { user: TASK },
    ];
    const isInstruction = ({ role }) => role === "system" || role === "developer";
    const view = await viewOf(steps, {}, { system: "Be brief." });
    expectSound(dialect, view, 8000, TASK);
    expect(dialect.items(view).filter(isInstruction)).toEqual(
      dialect.items(requestOf(dialect, steps, { system: "Be brief." })).filter(isInstruction),
    );
  });

  it("keeps a pinned result with its call, and a pinned answer, exactly once through many compactions", async () => {
    const rule = call("rule", 400);
    const pin = (item) => /«start rule»|I promise/.test(textOf(item));
    const { compactor } = setUp(dialect, { pin, notes: { todo: "Queue, then docs.", mode: "Read-only." } });
    for (const steps of [30, 60, 90]) {
      const script = [
        { user: "Load the rules." },
        { calls: [rule] },
        { say: "I promise to follow them." },
        { user: TASK },
        ...toolSteps(steps),
      ];
      const { request, report } = await compactor.prepare(requestOf(dialect, script));
      expect(report.compacted).toBe(true);
      expectSound(dialect, request, 8000, TASK);
      for (const text of [rule.result, "I promise", "Queue, then docs."])
        expect(occurrences(request, text)).toBe(1);
      expect(textOf(request)).toMatch(/name="mode">\nRead-only\.\n.*name="todo"/s);
    }
  });

  it("reads the host's notes at a compaction, and leaves the view alone in between", async () => {
    let plan = "Step one.";
    const { compactor } = setUp(dialect, { notes: async () => ({ plan }) });
    await compactor.prepare(toolLoop(dialect, 30));
    plan = "Step two.";
    expect(textOf((await compactor.prepare(toolLoop(dialect, 31))).request)).toContain("Step one.");
    expect(textOf((await compactor.prepare(toolLoop(dialect, 60))).request)).toMatch(
      /^(?!.*Step one).*Step two/s,
    );
  });

  it("keeps a long message that the model has not read, when a short one follows it", async () => {
    const contract = prose(3000);
    const view = await viewOf([
      ...chatSteps(20),
      { user: contract },
      { user: "Summarize the contract above." },
    ]);
    expect(dialect.userTexts(dialect.items(view))).toContain(contract);
  });

  it("cuts an unread round that cannot be clipped enough, sooner than refuse a new request", async () => {
    const calls = Array.from({ length: 400 }, (_, n) => call(n, 30));
    expectSound(dialect, await viewOf([{ user: "Go." }, { calls }, { user: TASK }]), 8000, TASK);
  });

  it("clips the result of a pinned call", async () => {
    const pin = (item) => textOf(item).includes("parthuge");
    expectSound(
      dialect,
      await viewOf([{ user: TASK }, { calls: [call("huge", 20_000)] }], { pin }),
      8000,
      TASK,
    );
  });

  it("keeps a message without words that the user sent after the last request", async () => {
    const view = await viewOf([
      { user: TASK },
      { say: "Done." },
      { user: "", image: image() },
      ...toolSteps(40),
    ]);
    expect(textOf(view)).toContain(image());
    expect(recordOf(dialect, view)).toContain("current request is #2");
  });

  it("keeps the first message in a window too small for a digest", async () => {
    const view = await viewOf([{ user: TASK }, { say: "Yes." }, ...chatSteps(20, 60), { user: "Next?" }], {
      window: 900,
    });
    expectSound(dialect, view, 900, "Next?");
    expect(recordOf(dialect, view)).toContain(TASK);
  });

  it("cuts through a long run of user messages", async () => {
    const history = render(dialect, [
      ...Array.from({ length: 300 }, (_, n) => ({ user: prose(100, n) })),
      { user: TASK },
    ]);
    expectSound(
      dialect,
      (await setUp(dialect).compactor.prepare(dialect.request(history))).request,
      8000,
      TASK,
    );
  });
});
