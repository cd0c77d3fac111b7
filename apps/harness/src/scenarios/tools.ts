import type { Conversation, Step } from "../lab/conversation.ts";
import type { Lab } from "../lab/lab.ts";
import { TOOL } from "../lab/material.ts";
import { occurrences } from "../lab/promise.ts";
import { check, skip } from "../lab/verdicts.ts";
import { attempt, expectCuts, type Scenario } from "./scenario.ts";

const ASK = `Call ${TOOL.name} for the next page.`;

/** One task, worked on through made-up calls. Their sizes vary, so that cuts fall in many places. */
async function loop(lab: Lab, callsPerStep: number, stream: boolean): Promise<void> {
  const chat = lab
    .converse({ prune: false }, { tools: true })
    .say("Read the whole log, then tell me what is missing.");
  for (let step = 0; step < 14; step++) {
    await chat
      .call(callsPerStep)
      .answer(((0.08 + 0.03 * (step % 4)) * lab.window) / callsPerStep)
      .send({ stream });
  }
  expectCuts(chat, 2);
}

/** The model's own turn on a new request, with its calls answered. */
async function work(lab: Lab, chat: Conversation, question: string): Promise<Step[]> {
  const steps = [await chat.say(`${lab.material.prose(0.05 * lab.window)} ${question}`).talk()];
  if (chat.open.length === 0) return steps;
  const { style } = chat;
  chat.style = { ...style, mustCallTool: false };
  steps.push(await chat.answer((0.15 * lab.window) / chat.open.length).talk());
  chat.style = style;
  return steps;
}

export const tools: Scenario[] = [
  {
    name: "tool-loop",
    claim: "cuts within one long turn keep calls with their results, and keep the task",
    run: (lab) => loop(lab, 1, false),
  },
  {
    name: "parallel-calls",
    claim: "parallel calls stay together",
    run: (lab) => loop(lab, 3, false),
  },
  {
    name: "streaming",
    claim: "a streamed tool loop is compacted like a plain one",
    run: (lab) => loop(lab, 1, true),
  },
  {
    name: "model-calls",
    claim: "calls that the model really made are replayed across cuts",
    async run(lab) {
      // Some models call only when forced to, and others refuse to be forced.
      let style: Conversation["style"] | undefined;
      for (const mustCallTool of [false, true]) {
        const probe = lab.probe({ tools: true, mustCallTool }).say(ASK);
        if (!style && (await attempt(lab, probe.talk())) && probe.open.length > 0) style = probe.style;
      }
      const chat = lab.converse({ prune: false }, style ?? skip("the model calls no tool, asked or forced"));
      for (let turn = 0; turn < 10 && chat.session.compactions.length < 2; turn++) await work(lab, chat, ASK);
      expectCuts(chat, 1);
    },
  },
  {
    name: "reasoning-after-cut",
    claim: "signed reasoning is valid after a cut, and new reasoning is kept",
    async run(lab) {
      const style = { tools: true, reasoning: true };
      const question = `Work out which prime is nearest to 391 times 17. Then: ${ASK}`;
      const hasReasoning = ({ call }: Step): boolean =>
        call.sent.messages.some((message) => message.hasReasoning);
      const probe = lab.probe(style);
      const second =
        (await attempt(lab, probe.say(question).talk())) && (await attempt(lab, probe.say("Thanks.").talk()));
      if (!second || !hasReasoning(second)) skip("the model gives no reasoning to replay");

      const chat = lab.converse({ strategy: "keep-window", prune: false }, style);
      const steps: Step[] = [];
      while (steps.length < 40 && chat.session.compactions.length < 2)
        steps.push(...(await work(lab, chat, question)));
      expectCuts(chat, 1);
      const afterCut = steps.slice(steps.findIndex(({ compaction }) => compaction) + 1);
      check(afterCut.some(hasReasoning), "reasoning made after the cut to be replayed", "none was");
    },
  },
  {
    name: "pruning",
    claim: "old results become stubs, and the newest stays whole",
    async run(lab) {
      const chat = lab.converse({}, { tools: true }).say("Read the whole log.");
      for (let page = 0; page < 7; page++) chat.call().answer(0.11 * lab.window);
      const newest = lab.material.prose(0.05 * lab.window);
      const { call, compaction } = await chat.call().answer(newest).send();
      check(compaction?.steps.includes("prune"), "results to be pruned", "none were");
      check(occurrences(call, newest) === 1, "the newest result whole", "it was shortened");
    },
  },
  {
    name: "huge-result",
    claim: "a result larger than the window keeps its start and its end",
    async run(lab) {
      // Halves of surrogate pairs and broken JSON are what servers refuse.
      const body = `${lab.material.prose(200)} 📦"\\`.repeat(lab.window / 50);
      const chat = lab
        .converse({}, { tools: true })
        .say("Read the log.")
        .call()
        .answer(`FIRST LINE ${body} LAST LINE`);
      const { call } = await chat.send();
      for (const line of ["FIRST LINE", "LAST LINE"])
        check(occurrences(call, line) === 1, `"${line}" once`, "it is not");
    },
  },
  {
    name: "interrupted-call",
    claim: "a call that was never answered is mended in the view",
    async run(lab) {
      const chat = lab.converse({}, { tools: true }).say("Read the log.").call();
      chat.open = [];
      await chat.say("Stop, and say hello.").send();
      check(chat.session.warnings.includes("history-mended"), "a warning", "there was none");
    },
  },
  {
    name: "images",
    claim: "an image is priced as an image, and the newest survives a cut",
    async run(lab) {
      const ask = (chat: Conversation): Conversation =>
        chat.say("What is in this picture?", lab.material.picture());
      if (!(await attempt(lab, ask(lab.probe()).send()))) skip("the server takes no images");
      const chat = lab.converse({ strategy: "keep-window" });
      const { compaction } = await ask(chat).talk();
      check(!compaction, "one small image to fit", "it was compacted");
      const { call } = await ask(chat.pad(lab.window)).send();
      expectCuts(chat, 1);
      check(call.sent.messages.at(-1)?.images === 1, "the newest image in the request", "it is gone");
    },
  },
];
