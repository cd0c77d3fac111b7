// One process of a fleet. It is told which turn of which conversation to take, and reports what it paid and sent.
import { hash, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "redis";
import { chatSteps, requestOf, setUp } from "../../../tests/support/conversation.ts";
import { messages } from "../../../tests/support/dialects/index.ts";
import { redisStore } from "../src/index.ts";

const client = await createClient({ url: process.argv[2] }).connect();
const store = redisStore({ client, timeoutMs: 30_000 });
let hangs = false;

async function summarizer({ prompt }) {
  if (hangs) return new Promise(() => process.send({ hanging: true }));
  process.send({ paid: hash("sha256", prompt) });
  await sleep(20);
  return `Goal: answer the questions. Note ${randomUUID()}.`;
}

const options = { summarizer, summary: { chunkTokens: 1000 }, window: 4000 };
const leased = setUp(messages, { ...options, store }).compactor;
const unleased = setUp(messages, {
  ...options,
  store: { ...store, lease: undefined },
  namespace: "unleased",
}).compactor;

// All conversations open alike, so that their first chunk is shared too.
const stepsOf = (conversation, turns) => [
  ...chatSteps(8, 150),
  ...chatSteps(3 * turns, 150, 100 * (conversation + 1)),
];

process.on("message", async ({ id, conversation, turn, hang, withoutLease }) => {
  hangs ||= hang;
  const history = requestOf(messages, stepsOf(conversation, turn).slice(0, -1));
  const { request, report } = await (withoutLease ? unleased : leased).prepare(history);
  const items = request.messages.map((item) => hash("sha256", JSON.stringify(item)).slice(0, 12));
  process.send({ id, view: { items, checkpoint: report.checkpoint, warnings: report.warnings } });
});
process.on("disconnect", () => process.exit());
process.send({ ready: true });
