import { valueAt } from "@contextfold/core/adapter";
import type { Conversation, Step } from "../lab/conversation.ts";
import type { Lab } from "../lab/lab.ts";
import { check, skip } from "../lab/verdicts.ts";
import { attempt, type Scenario } from "./scenario.ts";

/** Whether the server goes on from an earlier reply, judged by its count of a bare chained request. */
async function serverChains(lab: Lab): Promise<boolean> {
  const { chainMember } = lab.driver.protocol;
  if (!chainMember || !lab.provider.chain) skip("this API or adapter has no chaining");
  const first = await lab.probe().tell(500).send();
  lab.wire.intercept = ({ body }) => ({ body: { ...body, [chainMember]: valueAt(first.reply, "id") } });
  const second = await attempt(lab, lab.probe().say("Go on.").send());
  lab.wire.intercept = undefined;
  return (second?.call.usage.input ?? 0) > (first.call.usage.input ?? Infinity);
}

/** A conversation that has had its first reply. */
async function startChain(lab: Lab): Promise<Conversation> {
  if (!(await serverChains(lab))) skip("the server does not go on from an earlier reply");
  const chat = lab.converse({ chain: true, strategy: "keep-window" });
  await chat.tell(0.1 * lab.window).talk();
  return chat;
}

function expectChained({ call }: Step): void {
  check(call.sent.previous, "the id of the last reply", "the whole history was sent", call);
  const isOnlyNew = call.sent.messages.every(({ role }) => role === "user");
  check(isOnlyNew, "only the new items", "earlier ones were sent again", call);
}

function expectReplayed({ call }: Step, after: string): void {
  check(!call.sent.previous, `no earlier reply's id after ${after}`, "the request has one", call);
}

export const chaining: Scenario[] = [
  {
    name: "chain",
    claim: "later turns send only what is new, plain or streamed",
    async run(lab) {
      const chat = await startChain(lab);
      for (const stream of [false, true, false]) {
        const step = await chat.say("Go on.").talk({ stream });
        expectChained(step);
        const counted = step.call.usage.input ?? Infinity;
        check(
          counted > 0.07 * lab.window,
          "the server to hold the earlier turns",
          `it counted ${counted} tokens`,
        );
      }
    },
  },
  {
    name: "chain-break",
    claim: "a compaction or an edit replays the whole view, and chaining then resumes",
    async run(lab) {
      const chat = await startChain(lab);
      let step: Step | undefined;
      for (let turn = 0; turn < 8 && !step?.compaction; turn++)
        step = await chat.tell(0.2 * lab.window).talk();
      check(step?.compaction, "a compaction", "there was none");
      expectReplayed(step, "a compaction");
      expectChained(await chat.say("Go on.").send());
      expectReplayed(await chat.reply("This is not what the model said.").say("Go on.").talk(), "an edit");
      expectChained(await chat.say("Go on.").talk());
    },
  },
  {
    name: "chain-loss",
    claim: "a chain that the server has lost is replayed in full, once",
    async run(lab) {
      const chat = await startChain(lab);
      // The server itself then says that it does not know the id.
      lab.wire.intercept = ({ body, sent: { previous } }) => {
        const unknown = previous?.replace(/.{6}$/, (end) => (end === "000000" ? "111111" : "000000"));
        return previous && unknown
          ? { body: JSON.parse(JSON.stringify(body).replace(previous, unknown)) }
          : undefined;
      };
      const step = await chat.say("Go on.").talk({ mayBeRefused: true });
      check(
        step.turns.length === 2,
        "one refusal and one replay",
        `there were ${step.turns.length} request(s)`,
      );
      expectReplayed(step, "a lost chain");
      lab.wire.intercept = undefined;
      expectChained(await chat.say("Go on.").talk());
    },
  },
  {
    name: "chain-unsupported",
    claim: "a server that refuses or ignores the id loses no history, and is not asked again",
    async run(lab) {
      if (await serverChains(lab)) skip("the server goes on from an earlier reply");
      for (const stream of [false, true]) {
        const chat = lab.converse({ chain: true });
        await chat.tell(0.1 * lab.window).talk({ stream });
        expectReplayed(
          await chat.say("Go on.").talk({ stream, mayBeRefused: true }),
          "a refused or ignored id",
        );
        const { turns } = await chat.say("Go on.").talk({ stream });
        check(turns.length === 1 && !turns[0]?.sent.previous, "chaining to be off", "it was tried again");
      }
    },
  },
];
