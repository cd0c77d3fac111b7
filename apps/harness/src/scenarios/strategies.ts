import { isDeepStrictEqual } from "node:util";
import { isCompactionError } from "@contextfold/core";
import { occurrences } from "../lab/promise.ts";
import { check, messageOf, rejectionOf } from "../lab/verdicts.ts";
import {
  expectCut,
  expectForwarded,
  needNativeCompaction,
  needSummarizer,
  refusing,
  type Scenario,
} from "./scenario.ts";

export const strategies: Scenario[] = [
  {
    name: "passthrough",
    claim: "a small request goes out exactly as the bare SDK sends it",
    async run(lab) {
      const [bare, wrapped] = [lab.probe({ tools: true }), lab.converse({}, { tools: true })];
      for (const chat of [bare, wrapped]) chat.say("Hello.").reply("Hello.").say("Is the shop open?");
      const [expected, { call, others }] = [await bare.send(), await wrapped.send()];
      check(
        isDeepStrictEqual(call.body, expected.call.body),
        "the body that the bare SDK sends",
        "it differs",
      );
      check(others.length === 0, "no other request", `there were ${others.length}`);
    },
  },
  {
    name: "keep-window",
    claim: "cuts without a model call, and keeps the first request in the digest",
    async run(lab) {
      const chat = lab.converse({ strategy: "keep-window" });
      const step = await chat
        .say("Plan the move to Dock Nine.")
        .reply("I will.")
        .pad(1.2 * lab.window)
        .say("Go on.")
        .send();
      expectCut(step, "keep-window");
      check(step.others.length === 0, "no other request", `there were ${step.others.length}`);
      check(
        occurrences(step.call, "Plan the move to Dock Nine.") === 1,
        "the first request once",
        "it is not",
      );
    },
  },
  {
    name: "head-summarize",
    claim: "the model's summary stands in for the head",
    async run(lab) {
      needSummarizer(lab);
      const step = await lab
        .converse()
        .pad(1.2 * lab.window)
        .say("Go on.")
        .send();
      const { summary = "" } = expectCut(step, "head-summarize");
      const words = /[\p{L} ]{8,}/u.exec(summary)?.[0] ?? summary;
      check(occurrences(step.call, words) > 0, "the summary in the request", "it is not there");
      check(
        step.others.every(({ response }) => /^data:/m.test(response)),
        "streamed summaries",
        "one was not",
      );
    },
  },
  {
    name: "summary-fallback",
    claim: "when summaries fail at the ceiling, keep-window stands in",
    async run(lab) {
      needSummarizer(lab);
      lab.wire.intercept = refusing("summary", 400, "No summaries today.");
      const step = await lab
        .converse()
        .pad(1.2 * lab.window)
        .say("Go on.")
        .send({ mayBeRefused: true });
      const { fallbacks } = expectCut(step, "keep-window");
      check(fallbacks[0]?.outcome === "failed", "the report to name the failed summary", "it does not");
      check(occurrences(step.call, "No summaries today") === 0, "no error text in the view", "there is");
    },
  },
  {
    name: "no-fallback",
    claim: 'with fallback "none", a failed summary throws and nothing is sent',
    async run(lab) {
      needSummarizer(lab);
      lab.wire.intercept = refusing("summary", 400, "No summaries today.");
      const chat = lab
        .converse({ fallback: "none" })
        .pad(1.2 * lab.window)
        .say("Go on.");
      if (lab.isProxied) return expectForwarded(lab, chat);
      const error = await rejectionOf(chat.send(), "an error");
      check(
        isCompactionError(error, "summary-failed"),
        "the code summary-failed",
        `it threw: ${messageOf(error)}`,
      );
      check(
        lab.wire.calls.every(({ kind }) => kind !== "turn"),
        "the conversation not to be sent",
        "it was",
      );
    },
  },
  {
    name: "native-compaction",
    claim: "the provider's own compaction is replayed, and built on",
    async run(lab) {
      await needNativeCompaction(lab);
      const chat = lab.converse({ strategy: "provider-native" }, { tools: true }).say("Tell me the news.");
      // The bulk is the model's, since a provider may hand the user's messages back whole.
      for (let round = 0; round < 2; round++) {
        for (let page = 0; page < 20; page++) chat.reply(lab.material.prose(0.04 * lab.window)).say("Go on.");
        const step = await chat.talk();
        expectCut(step, "provider-native");
        const replay = await chat.say("And now?").talk();
        for (const { call } of [step, replay]) {
          const count = call.sent.messages.filter(({ isNative }) => isNative).length;
          check(count === 1, "one compaction item in the request", `it has ${count}`, call);
        }
        check(replay.others.length === 0, "the item to be reused", "the provider was asked again");
        chat.say("Go on.");
      }
    },
  },
  {
    name: "native-fallback",
    claim: "without native compaction a summary stands in, and the report says so",
    async run(lab) {
      needSummarizer(lab);
      lab.wire.intercept = refusing("compact", 503, "Compaction is unavailable.");
      const chat = lab
        .converse({ strategy: "provider-native" })
        .pad(1.2 * lab.window)
        .say("Go on.");
      const { fallbacks } = expectCut(await chat.send(), "head-summarize");
      check(
        fallbacks[0]?.strategy === "provider-native",
        "the report to name provider-native",
        "it does not",
      );
    },
  },
  {
    name: "manual-compaction",
    claim: "compact() passes its instructions on, and later requests use its view",
    async run(lab) {
      needSummarizer(lab);
      const chat = lab
        .converse()
        .pad(0.55 * lab.window)
        .say("Go on.");
      expectCut(await chat.compact({ instructions: "Keep the count of lamps." }), "head-summarize");
      const isPassedOn = lab.wire.calls.some((call) => occurrences(call, "Keep the count of lamps.") > 0);
      check(isPassedOn, "the instructions in a summary request", "they are in none");
      const { call, others } = await chat.send();
      check(call.sent.items.length < chat.items.length, "the compacted view", "the whole history was sent");
      check(others.length === 0, "no new summary", "there was one");
    },
  },
  {
    name: "cannot-fit",
    claim: "a request larger than the window throws a typed error, unsent",
    async run(lab) {
      const chat = lab.converse().tell(1.5 * lab.window);
      if (lab.isProxied) return expectForwarded(lab, chat);
      const error = await rejectionOf(chat.send(), "an error");
      check(isCompactionError(error, "cannot-fit"), "the code cannot-fit", `it threw: ${messageOf(error)}`);
      check(lab.wire.calls.length === 0, "nothing to be sent", "something was");
    },
  },
];
