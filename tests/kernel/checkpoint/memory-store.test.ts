import { memoryStore } from "@contextfold/core";
import { describe, expect, it } from "vitest";
import { requestOf, setUp, toolSteps } from "../../support/conversation.ts";
import { messages } from "../../support/dialects/index.ts";

const conversation = (name, steps) =>
  requestOf(messages, [{ user: `The task of ${name}` }, ...toolSteps(steps)]);
const codes = ({ report }) => report.warnings.map(({ code }) => code);

describe("the memory store", () => {
  it("says so when it has evicted a conversation that comes back, and only then", async () => {
    const { compactor } = setUp(messages, { store: memoryStore({ maxBytes: 60_000 }) });
    for (let id = 0; id <= 20; id++) expect(codes(await compactor.prepare(conversation(id, 30)))).toEqual([]);
    expect(codes(await compactor.prepare(conversation(20, 31)))).toEqual([]);
    expect(codes(await compactor.prepare(conversation(0, 31)))).toEqual(["store-full"]);
    expect(codes(await compactor.prepare(conversation(0, 32)))).toEqual([]);
  });

  it.each([
    ["the default store", {}, ["store-not-shared"]],
    ["one shared store", { store: memoryStore() }, []],
  ])("warns at most once of a compactor for each request, with %s", async (name, options, expected) => {
    const warnings = [];
    for (let steps = 30; steps < 38; steps++)
      warnings.push(...codes(await setUp(messages, options).compactor.prepare(conversation(name, steps))));
    expect(warnings).toEqual(expected);
  });
});
