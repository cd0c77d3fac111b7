import type { Step } from "../lab/conversation.ts";
import type { Lab } from "../lab/lab.ts";
import { check, skip } from "../lab/verdicts.ts";
import type { Call } from "../lab/wiretap.ts";
import { attempt, type Scenario } from "./scenario.ts";

function expectNear({ predicted, call }: Step, percent: number): void {
  const counted = call.usage.input ?? skip("the server reports no usage");
  const isNear = Math.abs(predicted - counted) <= (percent / 100) * counted;
  check(
    isNear,
    `a prediction within ${percent}% of the server's ${counted} tokens`,
    `it was ${predicted}`,
    call,
  );
}

async function calibrate(lab: Lab, stream: boolean): Promise<void> {
  if (!lab.provider.usage || (stream && !lab.provider.stream)) skip("the adapter does not read this usage");
  // Numbers and tools, which the estimate alone gets wrong by more than is allowed here.
  const chat = lab.converse({}, { tools: true });
  const report = (tokens: number): string => lab.material.figures(tokens);
  await chat.say(report(0.3 * lab.window)).send({ stream });
  for (let turn = 0; turn < 2; turn++) {
    chat.reply("Noted.").say(report(0.02 * lab.window));
    expectNear(await chat.send({ stream }), 3);
  }
}

/** Whether a server that was sent this much text counted far less. */
function wasCut({ bytes, usage }: Call): boolean {
  return (usage.input ?? Infinity) < bytes / 8;
}

export const measuring: Scenario[] = [
  {
    name: "usage",
    claim: "after one reply, cached tokens included, the next size is predicted within 3%",
    run: (lab) => calibrate(lab, false),
  },
  {
    name: "usage-streamed",
    claim: "so it is from a stream",
    run: (lab) => calibrate(lab, true),
  },
  {
    name: "exact-count",
    claim: "the exact counter is within 10% before any reply",
    async run(lab) {
      if (!lab.provider.exactCounter) skip("the adapter has no exact counter");
      const chat = lab
        .converse({ counter: "exact" })
        .pad(0.4 * lab.window, 4)
        .say("Go on.");
      const step = await chat.send();
      if (chat.session.warnings.includes("counter-failed")) {
        check(lab.wire.lacksEndpoint, "the counter to work", "it failed");
        skip("the server has no counting endpoint");
      }
      expectNear(step, 10);
    },
  },
  {
    name: "window-discovery",
    claim: "with no window set, nothing is refused or silently truncated",
    async run(lab) {
      const real = lab.windowToExceed();
      const stated = await lab.provider.limits?.(lab.model);
      if (!stated) skip("the adapter knows no window for this model");
      const chat = lab
        .converse({ window: undefined, strategy: "keep-window" })
        .pad(2 * real, 40)
        .say("Go on.");
      const { call, compaction } = await chat.send();
      check(compaction, "a compaction ahead of the request", "there was none");
      check(
        !wasCut(call),
        "the server to read the whole prompt",
        `it counted only ${call.usage.input} tokens`,
      );
    },
  },
  {
    name: "silent-truncation",
    claim: "a server that cuts prompts silently is caught, and then kept from it",
    async run(lab) {
      const real = lab.windowToExceed();
      if (
        !(await attempt(
          lab,
          lab
            .probe()
            .pad(1.25 * real, 40)
            .say("Go on.")
            .send(),
        ))
      )
        skip("the server refuses a prompt above its window");
      if (!lab.provider.usage) skip("the adapter does not read usage");

      const chat = lab.converse({ window: 100 * real, strategy: "keep-window" }).pad(0.7 * real);
      for (let turn = 0; turn < 8 && chat.session.compactions.length === 0; turn++)
        await chat.tell(0.15 * real).talk();
      check(chat.session.warnings.includes("silent-truncation"), "a warning", "there was none");
      check(chat.session.compactions.length > 0, "a compaction within 8 turns", "there was none");
      for (let turn = 0; turn < 6; turn++) {
        const { call, compaction, predicted } = await chat.tell(0.15 * real).talk();
        check(
          compaction || predicted < real,
          "prompts within the real window",
          `one was ${predicted} tokens`,
          call,
        );
      }
    },
  },
];
