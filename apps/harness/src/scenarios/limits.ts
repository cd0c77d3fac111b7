import { isCompactionError } from "@contextfold/core";
import type { Conversation } from "../lab/conversation.ts";
import type { Lab } from "../lab/lab.ts";
import { occurrences } from "../lab/promise.ts";
import { check, messageOf, rejectionOf, skip } from "../lab/verdicts.ts";
import { vendorOf } from "../targets/vendors.ts";
import { expectCuts, needDriver, type Scenario } from "./scenario.ts";

/** So large that tokens play no part. */
const WINDOW = 200_000;
const TASK = "Find the crate that was lost at Dock Nine.";
/** A learned cap is tested again after this many smaller requests, and then not within the scenario. */
const CALM_TURNS = 4;

/** Takes `steps` steps to get past a cap, and then goes on for long enough to reach it again. */
async function recover(lab: Lab, steps: number, grow: (chat: Conversation) => Conversation): Promise<void> {
  const chat = lab.converse({ window: WINDOW }, { tools: true }).say(TASK);
  for (let step = 1; step < steps; step++) grow(chat);
  const retries: number[] = [];
  for (let turn = 0; turn < 12; turn++) {
    const { call, turns } = await grow(chat).send({ mayBeRefused: true });
    check(occurrences(call, TASK) > 0, "the task in the request", "it is gone");
    retries.push(turns.length - 1);
  }
  const [first, ...later] = retries;
  check(first === 1, "one refusal and one retry", `there were ${first} retries`);
  check(
    !later.slice(0, CALM_TURNS - 1).some(Boolean) && later.reduce((sum, count) => sum + count) <= 1,
    "the cap to be remembered, and tested again at most once",
    `the later turns had these retries: ${later.join(", ")}`,
  );
}

/** The adapter then has only its own table to go by. */
function hideModels({ server }: Lab): void {
  server.inject?.(
    { status: 404, body: {} },
    { times: Infinity, when: ({ endpoint }) => endpoint === "models" },
  );
}

/** For each provider, a well-known model with a small window. */
const KNOWN_MODELS: Readonly<Record<string, string>> = {
  anthropic: "claude-haiku-4-5",
  openai: "gpt-4o",
  gemini: "gemini-2.5-flash",
};

/** One message that is too large for the model, according to the adapter's table. */
async function beyondTheTable(lab: Lab): Promise<Conversation> {
  hideModels(lab);
  const model = KNOWN_MODELS[vendorOf(lab.driver).name] ?? lab.model;
  const window =
    (await lab.provider.limits?.(model))?.window ?? skip("the adapter knows no window for the model");
  const page = `${lab.material.prose(1000)} `;
  return lab.converse({ window: undefined }, { fields: { model } }).say(page.repeat(window / 800));
}

export const limits: Scenario[] = [
  {
    name: "byte-cap",
    claim: "a cap on the bytes of a request is recovered from with one retry, and remembered",
    emulator: { window: WINDOW, limits: { bytes: 30_000 } },
    run: (lab) => recover(lab, 18, (chat) => chat.call().answer(400)),
  },
  {
    name: "message-cap",
    claim: "so is a cap on the number of messages",
    emulator: { window: WINDOW, limits: { messages: 40 } },
    run: (lab) => recover(lab, 22, (chat) => chat.call().answer(20)),
  },
  {
    name: "image-cap",
    claim: "so is a cap on the number of images",
    emulator: { window: WINDOW, limits: { images: 8 } },
    run: (lab) =>
      recover(lab, 9, (chat) => chat.reply("Show me.").say("Is it here?", lab.material.picture(16))),
  },
  {
    name: "stale-table",
    claim: "a request that only the adapter's table rules out is sent, and answered",
    emulator: { window: 2_000_000 },
    async run(lab) {
      await (await beyondTheTable(lab)).send();
    },
  },
  {
    name: "confirmed-table",
    claim: "if the server refuses it too, the error is cannot-fit",
    emulator: { window: 100_000 },
    async run(lab) {
      const error = await rejectionOf((await beyondTheTable(lab)).send(), "an error");
      check(
        lab.wire.calls.length === 1,
        "the server to be asked once",
        `it was asked ${lab.wire.calls.length} times`,
      );
      // A proxy passes the server's own refusal on.
      check(
        lab.isProxied || isCompactionError(error, "cannot-fit"),
        "the code cannot-fit",
        `it threw: ${messageOf(error)}`,
      );
    },
  },
  {
    name: "input-cap",
    claim: "with the published window set, the model's lower cap on input still applies",
    emulator: { window: 272_000 },
    async run(lab) {
      needDriver(lab, "openai-chat", "openai-responses", "ai-sdk-openai");
      hideModels(lab);
      const chat = lab.converse(
        { window: 400_000, strategy: "keep-window" },
        { fields: { model: "gpt-5.2" } },
      );
      const page = lab.material.prose(10_000);
      for (let turn = 0; turn < 30; turn++) chat.say(`Report ${turn}: ${page}`).reply("Noted.");
      await chat.say("Go on.").send();
      expectCuts(chat, 1);
    },
  },
];
