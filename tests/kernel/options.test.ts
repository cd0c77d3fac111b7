import { createCompactor, isCompactionError, memoryStore } from "@contextfold/core";
import { describe, expect, it } from "vitest";
import { setUp } from "../support/conversation.ts";
import { DIALECTS, messages } from "../support/dialects/index.ts";

describe("options", () => {
  it.each([
    [
      { provider: undefined },
      'Option "provider" is undefined, but must be a provider from an adapter package.',
    ],
    [{ window: "16000" }, 'Option "window" is "16000", but must be a whole number of at least 1.'],
    [{ window: Number.NaN }, 'Option "window" is NaN'],
    [
      { threshold: 80 },
      'Option "threshold" is 80, but must be a number above 0 and at most 1, or { tokens }, or false.',
    ],
    [{ threshold: { tokens: -1 } }, 'Option "threshold.tokens" is -1'],
    [
      { strategy: "keep" },
      'Option "strategy" is "keep", but must be "head-summarize", "keep-window", "provider-native"',
    ],
    [{ fallback: null }, 'Option "fallback" is null'],
    [{ summarizer: { model: "small" } }, "this provider has no client"],
    [{ summary: { concurency: 2 } }, 'Option "summary.concurency" does not exist. Choose from prompt,'],
    [{ treshold: 0.5 }, 'Option "treshold" does not exist.'],
    [{ store: { apiKey: "sk-secret" } }, 'Option "store" is { apiKey }, but must be a store.'],
    [{ tail: 0.9 }, "at most 0.5"],
    [{ notes: { plan: 1 } }, "an object of strings"],
  ])("refuses %j when the compactor is made", (options, message) => {
    expect(() => setUp(messages, options)).toThrow(
      expect.objectContaining({ code: "invalid-option", message: expect.stringContaining(message) }),
    );
  });

  it("keeps the password of a URL out of the error", () => {
    expect(() => setUp(messages, { store: "redis://user:hunter2@cache:6379" })).toThrow(
      '"store" is "redis://…", but',
    );
  });

  it("refuses a store without room, and no options at all", () => {
    expect(() => memoryStore({ maxBytes: 0 })).toThrow('Option "maxBytes" is 0');
    expect(() => createCompactor()).toThrow('Option "provider"');
  });
});

describe.each(DIALECTS)("bad requests, for $name", (dialect) => {
  const [hello] = dialect.render({ user: "Hello" });
  const circular = { ...hello };
  circular.self = circular;

  it.each([
    ["no request", undefined, "must be an object"],
    ["no list", dialect.request(7), "must be"],
    ["an unknown role", dialect.request([hello, { ...hello, role: "narrator" }]), /^Item 1 .*role must be/],
    ["a circular item", dialect.request([circular]), /^Item 0 .*circular/],
  ])("name the cause of %s", async (_fault, request, message) => {
    const error = await setUp(dialect)
      .compactor.prepare(request)
      .catch((thrown) => thrown);
    expect([isCompactionError(error, "invalid-request"), isCompactionError(error, "cannot-fit")]).toEqual([
      true,
      false,
    ]);
    expect(error.message).toMatch(message);
  });
});
