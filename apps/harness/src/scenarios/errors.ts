import { once } from "node:events";
import { isCompactionError } from "@contextfold/core";
import type { Conversation } from "../lab/conversation.ts";
import type { Lab } from "../lab/lab.ts";
import { check, Failure, messageOf, rejectionOf, skip } from "../lab/verdicts.ts";
import { needSummarizer, refusing, type Scenario } from "./scenario.ts";

/** A history above the real window, through an adapter that has been told that the window is far larger. */
function oversized(lab: Lab): Conversation {
  const real = lab.windowToExceed();
  return lab
    .converse({ window: 100 * real, strategy: "keep-window" })
    .pad(1.25 * real, 40)
    .say("Go on.");
}

function skipIfAccepted(lab: Lab): void {
  if (lab.wire.calls[0]?.status === 200) skip("the server accepts a prompt above its window");
}

async function recover(lab: Lab, stream: boolean): Promise<void> {
  const chat = oversized(lab);
  const step = await chat.talk({ stream, mayBeRefused: true }).catch((error: unknown) => {
    throw error instanceof Failure
      ? error
      : new Failure("the overflow to be recovered from", `it threw: ${messageOf(error)}`);
  });
  if (step.turns.length === 1) skipIfAccepted(lab);
  check(step.turns.length === 2, "one refusal and one retry", `there were ${step.turns.length} requests`);
  check(step.compaction?.trigger === "overflow", "a compaction for the overflow", "there was none");
  await chat.say("And now?").send({ stream });
}

const LOOK_ALIKES: readonly [status: number, message: string][] = [
  [
    429,
    "Request too large on tokens per min (TPM): Limit 3000, Requested 4100. The input tokens must be reduced.",
  ],
  [400, "max_tokens: 900000 > 64000, which is the maximum allowed number of output tokens for this model"],
  [402, "This request needs more credits, or fewer tokens. You can only afford 1200 prompt tokens."],
  [504, "context deadline exceeded"],
];

/** A closed connection takes a moment to be noticed, so the reply must not end by itself. */
async function abortThroughProxy(lab: Lab, chat: Conversation): Promise<void> {
  const ping = (stream: ReadableStreamDefaultController): void => stream.enqueue(Buffer.from(": ping\n\n"));
  const headers = { "content-type": "text/event-stream" };
  lab.wire.intercept = () => new Response(new ReadableStream({ start: ping }), { headers });
  const controller = new AbortController();
  await chat.session.call(chat.toRequest(), { stream: true, signal: controller.signal });
  const signal = lab.wire.calls[0]?.signal;
  check(signal?.aborted === false, "a request under way", "there was none");
  controller.abort();
  const wasPassedOn = await once(signal, "abort", { signal: AbortSignal.timeout(10_000) }).catch(() => false);
  check(wasPassedOn, "the request's signal to fire", "it did not");
  lab.wire.intercept = undefined;
  await chat.send({ stream: true });
}

/** A client that gives up asks again, and must not pay for the summary twice. */
async function expectSummaryToGoOn(lab: Lab, chat: Conversation): Promise<void> {
  lab.wire.intercept = undefined;
  await chat.send();
  const prompts = lab.wire.calls
    .filter(({ kind }) => kind === "summary")
    .map(({ body }) => JSON.stringify(body));
  check(new Set(prompts).size === prompts.length, "each summary to be asked for once", "one was repeated");
  check(chat.session.compactions[0]?.summary, "the summary to be used", "it was not");
}

export const errors: Scenario[] = [
  {
    name: "overflow-recovery",
    claim: "a real overflow is recognised, and recovered from with one retry",
    run: (lab) => recover(lab, false),
  },
  {
    name: "overflow-streamed",
    claim: "so is the overflow of a streamed request",
    run: (lab) => recover(lab, true),
  },
  {
    name: "overflow-twice",
    claim: "a second refusal reaches the caller as the SDK's own error",
    async run(lab) {
      const { calls } = lab.wire;
      const headers = { "content-type": "application/json" };
      lab.wire.intercept = (call) =>
        calls[0] && call !== calls[0]
          ? new Response(calls[0].response, { status: calls[0].status, headers })
          : undefined;
      const error = await rejectionOf(
        oversized(lab)
          .send()
          .finally(() => skipIfAccepted(lab)),
        "an error",
      );
      check(calls.length === 2, "exactly one retry", `there were ${calls.length} request(s)`);
      check(!isCompactionError(error), "the SDK's own error", `it threw: ${messageOf(error)}`);
    },
  },
  {
    name: "overflow-in-stream",
    claim: "an overflow that arrives as an event is retried before the caller sees the stream",
    async run(lab) {
      if (!lab.server.inject) skip("only an emulator can be made to fail within a stream");
      if (!lab.provider.stream) skip("the adapter does not read streams");
      lab.server.inject("overflow-in-stream");
      const chat = lab
        .converse({ strategy: "keep-window" })
        .pad(0.5 * lab.window)
        .say("Go on.");
      const { turns, compaction } = await chat.send({ stream: true, mayBeRefused: true });
      check(turns.length === 2, "one retry", `there were ${turns.length} request(s)`);
      check(compaction?.trigger === "overflow", "a compaction for the overflow", "there was none");
    },
  },
  {
    name: "look-alike-errors",
    claim: "rate limits, output caps, billing and time-outs pass through untouched",
    async run(lab) {
      const chat = lab
        .converse()
        .pad(0.5 * lab.window)
        .say("Go on.");
      for (const [index, [status, message]] of LOOK_ALIKES.entries()) {
        lab.wire.intercept = refusing("turn", status, message);
        const error = await rejectionOf(chat.send(), `the ${status} to be thrown`);
        check(!isCompactionError(error), "the SDK's own error", `it threw: ${messageOf(error)}`);
        const isLeftAlone = lab.wire.calls.length === index + 1 && chat.session.compactions.length === 0;
        check(isLeftAlone, `no compaction or retry after "${message}"`, "there was one");
      }
    },
  },
  {
    name: "abort-stream",
    claim: "an abort in mid-stream reaches the server, and the next call works",
    async run(lab) {
      const chat = lab.converse().say("Give a long answer about shelves.");
      const controller = new AbortController();
      if (lab.isProxied) return abortThroughProxy(lab, chat);
      let wasPassedOn = false;
      const onEvent = (): void => {
        if (controller.signal.aborted) return;
        controller.abort();
        wasPassedOn = lab.wire.calls[0]?.signal?.aborted === true;
      };
      await rejectionOf(
        chat.send({ stream: true, signal: controller.signal, onEvent }),
        "the call to be aborted",
      );
      check(wasPassedOn, "the request's signal to fire", "it did not");
      check(lab.wire.calls.length === 1, "no retry", "there was one");
      await chat.send({ stream: true });
    },
  },
  {
    name: "abort-summary",
    claim: "an abort stops the summary, sends nothing and commits nothing",
    async run(lab) {
      needSummarizer(lab);
      const chat = lab
        .converse()
        .pad(1.2 * lab.window)
        .say("Go on.");
      const controller = new AbortController();
      lab.wire.intercept = () => void controller.abort();
      await rejectionOf(chat.send({ signal: controller.signal }), "the call to be aborted");
      if (lab.isProxied) return expectSummaryToGoOn(lab, chat);
      const [summary, ...later] = lab.wire.calls;
      check(summary?.signal?.aborted, "the summary's signal to fire", "it did not", summary);
      check(
        later.every(({ kind }) => kind !== "turn"),
        "the conversation not to be sent",
        "it was",
      );
      check(chat.session.compactions.length === 0, "no checkpoint", "one was committed");
      lab.wire.intercept = undefined;
      await chat.send();
    },
  },
];
