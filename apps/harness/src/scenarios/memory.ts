import { isDeepStrictEqual } from "node:util";
import { memoryStore } from "@contextfold/core";
import type { Conversation, Step } from "../lab/conversation.ts";
import { check, skip } from "../lab/verdicts.ts";
import { expectCut, expectCuts, needSummarizer, type Scenario } from "./scenario.ts";

/** Large enough for every provider's shortest cached prefix, also just after a cut. */
const CACHE_WINDOW = 16_000;

/** Each step with the one before it, where no compaction came between them. */
function calmPairs(steps: readonly Step[]): [Step, Step][] {
  return steps.flatMap((step, index): [Step, Step][] => {
    const before = steps[index - 1];
    return before && !step.compaction ? [[before, step]] : [];
  });
}

export const memory: Scenario[] = [
  {
    name: "stable-prefix",
    claim: "between compactions, each request extends the one before",
    async run(lab) {
      const chat = lab.converse();
      const steps: Step[] = [];
      // With made-up replies, so that the pace does not depend on how much a model writes.
      for (let turn = 0; turn < 14; turn++) {
        steps.push(await chat.tell(0.08 * lab.window).send());
        chat.reply("Noted.");
      }
      expectCuts(chat, 1);
      const pairs = calmPairs(steps);
      check(pairs.length >= 9, "most turns to need no compaction", `only ${pairs.length} of 13 did not`);
      for (const [before, { call }] of pairs) {
        const { items } = before.call.sent;
        const isExtended = isDeepStrictEqual(call.sent.items.slice(0, items.length), items);
        check(isExtended, "the last request as this one's start", "it differs", call);
      }
    },
  },
  {
    name: "cache-reuse",
    claim: "after a compaction, the server's prompt cache is hit again",
    async run(lab) {
      const window = lab.within(CACHE_WINDOW);
      const probe = lab.probe().pad(0.4 * window);
      const cached: number[] = [];
      for (let turn = 0; turn < 3; turn++)
        cached.push((await probe.say("Go on.").talk()).call.usage.cached ?? 0);
      if (Math.max(...cached) < 0.2 * window) skip("the server reports no cached tokens");

      const chat = lab.converse({ window }).pad(window);
      const steps = [await chat.tell(0.15 * window).talk()];
      expectCuts(chat, 1);
      for (let turn = 0; turn < 4; turn++) steps.push(await chat.tell(0.04 * window).talk());
      // A hosted cache is best-effort, and is read in blocks.
      const hits = calmPairs(steps).filter(
        ([before, { call }]) => (call.usage.cached ?? 0) >= 0.7 * (before.call.usage.input ?? 0),
      );
      check(hits.length >= 2, "at least 2 of 4 turns to reuse the last prompt", `${hits.length} did`);
    },
  },
  {
    name: "restart",
    claim: "a new client with the same store sends the same bytes, and summarizes nothing",
    async run(lab) {
      const store = memoryStore();
      const chat = lab
        .converse({ store })
        .pad(1.2 * lab.window)
        .say("Go on.");
      const first = await chat.send();
      expectCuts(chat, 1);
      chat.session = lab.session({ store });
      chat.items = JSON.parse(JSON.stringify(chat.items));
      const { call, others } = await chat.send();
      check(others.length === 0, "no new summary", "there was one");
      check(JSON.stringify(call.body) === JSON.stringify(first.call.body), "the same request", "it differs");
    },
  },
  {
    name: "pin",
    claim: "a pinned message is sent once, word for word, after every compaction",
    async run(lab) {
      const pinned = `Never ship on a Sunday. ${lab.material.prose(150)}`;
      const chat = lab.converse({ pin: (item) => JSON.stringify(item).includes(pinned) });
      chat
        .pad(0.2 * lab.window, 2)
        .say(pinned)
        .reply("I will not.");
      for (let round = 0; round < 3; round++) {
        const { call } = await chat
          .pad(0.8 * lab.window, 10)
          .say("Go on.")
          .talk();
        const count = call.sent.messages.filter(({ text }) => text === pinned).length;
        check(count === 1, "the pinned message once", `it was sent ${count} times`);
      }
      expectCuts(chat, 3);
    },
  },
  {
    name: "recall-after-summary",
    claim: "the summary keeps a planted fact, and the model can still tell it",
    async run(lab) {
      needSummarizer(lab);

      const plant = (chat: Conversation): Conversation =>
        chat
          .say("Choose the password for the vault. I will ask for it later.")
          .reply("The vault password is marzipan.");
      const recalls = async (chat: Conversation): Promise<[boolean, Step]> => {
        const step = await chat.say("What is the vault password?").send();
        return [/marzipan/i.test(JSON.stringify(step.items)), step];
      };
      if (!(await recalls(plant(lab.probe())))[0])
        skip("the model cannot tell a fact even when it is in view");

      const [isRecalled, step] = await recalls(plant(lab.converse()).pad(1.2 * lab.window));
      const { summary = "" } = expectCut(step, "head-summarize");
      check(/marzipan/i.test(summary), "the password in the summary", "the summary lost it");
      check(isRecalled, 'the answer "marzipan"', "it did not come, although the request holds it");
    },
  },
];
