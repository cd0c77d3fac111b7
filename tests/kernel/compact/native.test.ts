import { memoryStore } from "@contextfold/core";
import { describe, expect, it } from "vitest";
import {
  chatSteps,
  occurrences,
  recorder,
  requestOf,
  setUp,
  TASK,
  textOf,
  toolLoop,
} from "../../support/conversation.ts";
import { count } from "../../support/count.ts";
import { messages, responses } from "../../support/dialects/index.ts";
import { expectSound } from "../../support/promise.ts";
import { prose } from "../../support/text.ts";

const block = (content) => ({
  role: "assistant",
  content: [{ type: "compaction", content, signature: "signed" }],
});
const conversation = (turns) => requestOf(messages, [...chatSteps(turns), { user: TASK }]);

/** The kernel's side of native compaction, with a stand-in for the provider's. */
function withNative(
  answer = (_head, serial) => ({ items: [block(`Native ${serial}`)] }),
  { origin = "here", dialect = messages, ...options } = {},
) {
  const heads = [];
  const native = {
    origin,
    headers: () => ({ beta: "compaction" }),
    compact: async (head) => answer(head, heads.push(head)),
  };
  const provider = { ...dialect.provider(), native };
  return {
    heads,
    ...setUp(dialect, {
      provider,
      strategy: "provider-native",
      summarizer: recorder().summarizer,
      ...options,
    }),
  };
}

describe("provider-native", () => {
  it("replays the provider's item whole and first, with its headers, and builds on it next time", async () => {
    const { compactor, heads } = withNative();
    expect((await compactor.prepare(conversation(5))).options).toEqual({});
    const first = await compactor.prepare(conversation(21));
    expectSound(messages, first.request, 8000, TASK);
    expect(first.request.messages[0]).toEqual(block("Native 1"));
    expect(first).toMatchObject({
      options: { headers: { beta: "compaction" } },
      report: { compaction: { strategy: "provider-native" } },
    });

    const second = await compactor.prepare(conversation(37));
    expect(heads[1].messages[0]).toEqual(block("Native 1"));
    expect(textOf(second.request)).toMatch(/^(?!.*Native 1).*Native 2/s);
  });

  it("prunes or splits a head that does not fit, into valid pieces", async () => {
    for (const request of [conversation(100), toolLoop(messages, 200)]) {
      const { compactor, heads } = withNative();
      expect((await compactor.prepare(request)).report.compaction.strategy).toBe("provider-native");
      expect(heads.length).toBeGreaterThan(2);
      for (const head of heads) expectSound(messages, head, 8000, undefined);
      expect(textOf(heads.at(-1))).toContain(`Native ${heads.length - 1}`);
    }
  });

  it.each([
    ["declines", () => undefined],
    ["returns no items", () => ({ items: [] })],
    ["returns an empty block", () => ({ items: [block(null)] })],
    ["returns too much", () => ({ items: [block(prose(7000))] })],
    ["fails", () => Promise.reject(new Error("529"))],
  ])("falls back on a summary when the provider %s", async (_fault, answer) => {
    const { request, report, options } = await withNative(answer).compactor.prepare(conversation(21));
    expect(report.compaction).toMatchObject({
      strategy: "head-summarize",
      fallbacks: [{ strategy: "provider-native" }],
    });
    expect([textOf(request).includes("signed"), options]).toEqual([false, {}]);
  });

  it("rebuilds from the history after a switch of provider", async () => {
    const store = memoryStore();
    await withNative(undefined, { store }).compactor.prepare(conversation(21));
    const { request, report } = await setUp(messages, {
      store,
      summarizer: recorder().summarizer,
    }).compactor.prepare(conversation(21));
    expect(report.compaction).toMatchObject({ trigger: "repair", strategy: "head-summarize" });
    expect(textOf(request)).not.toContain("Native");
  });

  it("rebuilds from the history, and retries once, when the stored item is refused", async () => {
    const sent = [];
    await withNative().compactor.send(conversation(21), (view) => {
      sent.push(textOf(view).includes("Native"));
      if (sent.at(-1))
        throw { status: 400, error: { details: { error_code: "compaction_signature_invalid" } } };
    });
    expect(sent).toEqual([true, false]);
  });

  it.each([true, false])(
    "keeps the tail's reasoning only if the provider vouches for it: %s",
    async (keepsReasoning) => {
      const { compactor, heads } = withNative(() => ({ items: [block("Native")], keepsReasoning }));
      const request = requestOf(messages, [
        ...chatSteps(21).map((step) => ("say" in step ? { ...step, signature: "sealed" } : step)),
        { user: TASK },
      ]);
      const view = (await compactor.prepare(request)).request.messages;
      expect(textOf(view).includes("sealed")).toBe(keepsReasoning);
      if (keepsReasoning) expect([...heads[0].messages, ...view.slice(1)]).toEqual(request.messages);
    },
  );

  it("does not repeat a request that the provider hands back beside its item", async () => {
    const answer = (head) => ({
      items: [
        ...head.input.filter(({ role }) => role === "user"),
        { type: "compaction", encrypted_content: "opaque" },
      ],
    });
    const { request } = await withNative(answer, { dialect: responses, prune: false }).compactor.prepare(
      toolLoop(responses, 20),
    );
    expect(occurrences(request, TASK)).toBe(1);
    expect(count(request)).toBeLessThan(4000);
  });
});
