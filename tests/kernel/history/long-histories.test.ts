import { createCompactor, memoryStore } from "@contextfold/core";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { chatSteps, render, setUp } from "../../support/conversation.ts";
import { messages } from "../../support/dialects/index.ts";

describe("a long history that comes again and again", () => {
  it("is described once", async () => {
    const provider = messages.provider();
    const described = [];
    const describe = (item, tariff) => {
      described.push(item);
      return provider.format.describe(item, tariff);
    };
    const compactor = createCompactor({
      provider: { ...provider, format: { ...provider.format, describe } },
      window: 1e6,
    });
    const history = render(messages, chatSteps(100, 5));
    for (let turn = 0; turn < 5; turn++) {
      history.push(...render(messages, chatSteps(20, 5)));
      await compactor.prepare(messages.request([...history]));
    }
    expect(described).toEqual(history);

    // Once the start slides, every item is elsewhere each time.
    await compactor.prepare(messages.request(history.slice(2)));
    described.length = 0;
    for (const start of [4, 6]) await compactor.prepare(messages.request(history.slice(start)));
    expect(described).toEqual([]);
  });

  it("has the keys that a newcomer finds, whatever was done to it in between", async () => {
    const changes = {
      none: () => {},
      editInPlace: (history, at) => Object.assign(history[at], { content: `${history[at].content}!` }),
      addMember: (history, at) => Object.assign(history[at], { name: "x" }),
      replace: (history, at) => history.splice(at, 1, { ...history[at], content: "Other." }),
      insert: (history, at) => history.splice(at, 0, { role: "user", content: "New." }),
      remove: (history, at) => history.splice(at, 1),
      truncate: (history, at) => history.splice(at + 1),
      repeat: (history, at) => history.push(history[at]),
    };
    const watching = () => {
      const seen = { keys: [] };
      const find = async (keys) => void Object.assign(seen, { keys });
      const { compactor } = setUp(messages, { window: 1e6, store: { ...memoryStore(), find } });
      return (history) => compactor.prepare(messages.request(history)).then(() => seen.keys);
    };
    const step = fc.tuple(fc.constantFrom(...Object.keys(changes)), fc.nat(1000));
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 8 }), async (steps) => {
        const history = Array.from({ length: 200 }, (_, n) => ({
          role: n % 2 ? "assistant" : "user",
          content: `${n}`,
        }));
        const keysOf = watching();
        for (const [name, place] of [["none", 0], ...steps]) {
          if (history.length > 1) changes[name](history, place % history.length);
          const expected = await watching()(structuredClone(history));
          // Each of the model's items has an anchor beside its key.
          expect(expected).toHaveLength(
            history.length + history.filter(({ role }) => role === "assistant").length,
          );
          for (let call = 0; call < 3; call++) expect(await keysOf(history)).toEqual(expected);
        }
      }),
      { seed: 11, numRuns: 30 },
    );
  });
});
