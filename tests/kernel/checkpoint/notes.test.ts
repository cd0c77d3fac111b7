import { memoryStore } from "@contextfold/core";
import { describe, expect, it } from "vitest";
import { chatSteps, requestOf, setUp, textOf } from "../../support/conversation.ts";
import { chat } from "../../support/dialects/index.ts";
import { extendsView } from "../../support/promise.ts";

const SHARED = [...chatSteps(30), { user: "What now?" }];
const LATER = [...SHARED, { say: "Done." }, { user: "Go on." }];
const ownersIn = ({ request }) => textOf(request).match(/(?<=Profile of )\w+/g) ?? [];
const profileOf = (name) => ({ profile: `Profile of ${name}` });

describe("one user's notes do not reach another who shares the history", () => {
  const byField = { notes: ({ user }) => profileOf(user) };
  const as = (user, steps) => ({ ...requestOf(chat, steps), user });

  it.each([
    ["and goes on from it", LATER, byField],
    ["and has the very same one", SHARED, byField],
    ["in the same namespace", LATER, { ...byField, namespace: "acme" }],
  ])("%s", async (_, steps, options) => {
    const { compactor } = setUp(chat, options);
    expect(ownersIn(await compactor.prepare(as("alice", SHARED)))).toEqual(["alice"]);
    expect(ownersIn(await compactor.prepare(as("bob", steps)))).toEqual(["bob"]);
    expect(ownersIn(await compactor.prepare(as("alice", LATER)))).toEqual(["alice"]);
  });

  it.each([
    [
      "the speaker's name",
      (name, steps) => [
        chat.request(
          chat
            .items(requestOf(chat, steps))
            .map((item, index, all) =>
              index === all.length - 1 && steps === LATER ? { ...item, name } : item,
            ),
        ),
      ],
    ],
    [
      "a later system item",
      (name, steps) => [requestOf(chat, [...steps, { system: `The user is ${name}.` }])],
    ],
    ["the call's context", (name, steps) => [requestOf(chat, steps), { context: name }]],
  ])("and is told apart only by %s", async (_, argumentsFor) => {
    let user = "alice";
    const { compactor } = setUp(chat, { notes: () => profileOf(user) });
    await compactor.prepare(...argumentsFor(user, SHARED));
    await compactor.prepare(...argumentsFor(user, LATER));
    user = "bob";
    expect(ownersIn(await compactor.prepare(...argumentsFor(user, LATER)))).toEqual(["bob"]);
  });

  it("and asks at the same moment", async () => {
    const { compactor } = setUp(chat, { ...byField, summarizer: async () => "Notes." });
    const both = await Promise.all(["alice", "bob"].map((user) => compactor.prepare(as(user, SHARED))));
    expect(both.map(ownersIn)).toEqual([["alice"], ["bob"]]);
  });

  it("and differs only in the last message", async () => {
    const { compactor } = setUp(chat, { notes: ({ messages }) => profileOf(messages.at(-1).content) });
    for (const user of ["alice", "bob"])
      expect(ownersIn(await compactor.prepare(requestOf(chat, [...chatSteps(30), { user }])))).toEqual([
        user,
      ]);
  });

  it.each([
    ["other notes", { notes: profileOf("bob") }, ["bob"]],
    ["no notes", {}, []],
  ])("through a compactor on the same store that has %s", async (_, options, owners) => {
    const store = memoryStore();
    await setUp(chat, { store, notes: profileOf("alice") }).compactor.prepare(requestOf(chat, SHARED));
    expect(
      ownersIn(await setUp(chat, { store, ...options }).compactor.prepare(requestOf(chat, LATER))),
    ).toEqual(owners);
  });
});

describe("a user's own notes stay the same until the next compaction", () => {
  it("in all processes, if there is a namespace", async () => {
    const store = memoryStore();
    const prepare = (plan, steps) =>
      setUp(chat, { store, namespace: "alice", notes: () => ({ plan }) }).compactor.prepare(
        requestOf(chat, steps),
      );
    const first = await prepare("One.", SHARED);
    expect(extendsView(chat, first.request, (await prepare("Two.", LATER)).request)).toBe(true);
  });

  it("for a caller who appends a temporary message, from the second request on", async () => {
    let reads = 0;
    const { compactor } = setUp(chat, { notes: () => ({ plan: `Read ${++reads}.` }) });
    for (const turns of [30, 31, 32, 33])
      await compactor.prepare(
        requestOf(chat, [...chatSteps(turns), { user: `Question ${turns}?` }, { user: "A reminder." }]),
      );
    expect(reads).toBe(2);
  });
});
