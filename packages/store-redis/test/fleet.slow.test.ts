import { fork } from "node:child_process";
import { once } from "node:events";
import { expect, it, onTestFinished, vi } from "vitest";
import { seeded } from "../../../tests/support/text.ts";
import { connect, ownServer, withRedis } from "./support.ts";

const CONVERSATIONS = 50;
const TURNS = 10;
const AT_ONCE = 10;

async function startWorker({ url }, paid) {
  const execArgv = ["--conditions=@contextfold/source"];
  const child = fork(new URL("worker.ts", import.meta.url), [url], { execArgv });
  onTestFinished(() => void child.kill("SIGKILL"));
  const waiting = [];
  const worker = {
    isHanging: false,
    take: (turn) =>
      new Promise((resolve, reject) => child.send({ ...turn, id: waiting.push({ resolve, reject }) - 1 })),
    kill: () => child.kill("SIGKILL"),
  };
  child.on("message", (message) => {
    if (message.paid) paid.push(message.paid);
    if (message.hanging) worker.isHanging = true;
    waiting[message.id]?.resolve(message.view);
  });
  child.on("exit", () => {
    for (const { reject } of waiting) reject(new Error("The worker ended."));
  });
  await once(child, "message");
  return worker;
}

/** Gives one turn to several workers at once, which must all send the same view. */
async function agreedView(workers, turn) {
  const views = await Promise.all(workers.map((worker) => worker.take(turn)));
  for (const view of views) expect(view).toEqual({ ...views[0], warnings: [] });
  return views[0];
}

/** Plays a conversation on workers chosen at random, and resolves to its views. */
async function converse(workers, conversation) {
  const random = seeded(conversation);
  const views = [];
  for (let turn = 1; turn <= TURNS; turn++) {
    const first = Math.floor(random() * workers.length);
    const chosen = workers.filter((_, index) => index === first || random() < 0.3);
    const [view, before] = [await agreedView(chosen, { conversation, turn }), views.at(-1)];
    if (before && before.checkpoint === view.checkpoint)
      expect(view.items.slice(0, before.items.length)).toEqual(before.items);
    views.push(view);
  }
  return views;
}

const repeats = (paid) => paid.length - new Set(paid).size;

withRedis("four processes on one Redis", () => {
  it("summarize each chunk once and agree on every view, also when one is killed holding a lease", async () => {
    const server = await ownServer();
    const paid = [];
    const workers = await Promise.all([1, 2, 3, 4].map(() => startWorker(server, paid)));

    const played = [];
    await Promise.all(
      Array.from({ length: AT_ONCE }, async (_, lane) => {
        for (let conversation = lane; conversation < CONVERSATIONS; conversation += AT_ONCE)
          played[conversation] = await converse(workers, conversation);
      }),
    );
    const total = paid.length;
    for (const [conversation, views] of played.entries()) {
      expect(new Set(views.map(({ checkpoint }) => checkpoint).filter(Boolean)).size).toBeGreaterThan(1);
      expect(await agreedView(workers, { conversation, turn: TURNS })).toEqual(views.at(-1));
    }
    expect([total > 2 * CONVERSATIONS, paid.length, repeats(paid)]).toEqual([true, total, 0]);

    // The same count does see double work, where there are no leases.
    await agreedView(workers, { conversation: 0, turn: TURNS, withoutLease: true });
    expect(repeats(paid.splice(total))).toBeGreaterThan(0);

    const [doomed, ...survivors] = workers;
    const turn = { conversation: CONVERSATIONS, turn: TURNS };
    const lost = doomed.take({ ...turn, hang: true }).catch((error) => error.message);
    await vi.waitFor(() => expect(doomed.isHanging).toBe(true), 20_000);
    const rescued = agreedView(survivors, turn);
    doomed.kill();
    expect(await lost).toBe("The worker ended.");
    const client = await connect(server);
    expect(await client.keys("*:lease:*")).not.toEqual([]);

    expect((await rescued).checkpoint).toBeDefined();
    expect([paid.length > total, repeats(paid)]).toEqual([true, 0]);
    expect(await client.keys("*:lease:*")).toEqual([]);
  });
});
