import { describe, expect, it } from "vitest";
import { judge } from "../src/judge/judge.ts";
import { literalsUsedBy } from "../src/judge/literals.ts";
import { costOf, total } from "../src/judge/tally.ts";
import { countTokens } from "../src/judge/tokens.ts";
import { assistant, call, result, system, transcriptOf, user, words } from "./support.ts";

const task = user("Fix the build.");
const first = [call("a"), result("a", `See src/old.ts${words(300)}`)];
const second = [call("b"), result("b", "See src/new.ts")];
const recording = [
  task,
  ...first,
  ...second,
  call("c", { paths: ["src/old.ts", "src/new.ts", "src/unseen.ts"] }),
];
const FAULTS = ["unservable", "refused", "overflow", "invalid", "leftBroken", "requestLost"];

/** Sends every history whole, but `view` for the last request. */
async function verdictOn(view, { window = 200, messages = recording, ...body } = {}) {
  const transcript = transcriptOf(messages, body);
  const tallies = await judge(transcript, window, async (request) =>
    request === transcript.requests.at(-1) ? view : transcript.messages.slice(0, request.messages),
  );
  const tally = tallies.at(-1);
  return { ...tally, faults: FAULTS.filter((name) => tally[name] > 0) };
}

describe("the judge", () => {
  it.each([
    ["nothing in a sound view", [task, ...second], []],
    ["an overflow", [task, ...first, ...second], ["overflow"]],
    ["a result without its call", [task, second[1]], ["invalid"]],
    ["a call without its result", [task, first[0], ...second], ["invalid"]],
    ["a last call without its result", [task, second[0]], ["invalid"]],
    ["a message between a call and its result", [second[0], task, second[1]], ["invalid"]],
    ["a lost request", [user("Go on."), ...second], ["requestLost"]],
    ["a request that is only quoted", [user("Earlier: Fix the build."), ...second], ["requestLost"]],
    ["an empty view", [], ["invalid", "requestLost"]],
    ["a refusal", undefined, ["refused"]],
  ])("finds %s", async (_, view, faults) => {
    expect((await verdictOn(view)).faults).toEqual(faults);
  });

  it("counts the tools toward the window", async () => {
    const tools = [{ description: words(180) }];
    expect((await verdictOn([task, ...second], { tools })).faults).toEqual(["overflow"]);
  });

  it("tells a fault of the recording from one that the policy made", async () => {
    const history = [task, call("a"), user("Stop.")];
    const { faults } = await verdictOn(history, { messages: [...history, assistant("Stopped.")] });
    expect(faults).toEqual(["leftBroken"]);
  });

  it("excuses a refusal only if the system prompt and the request alone exceed the window", async () => {
    const messages = [system(words(120)), user(words(120)), assistant("Done.")];
    expect((await verdictOn(undefined, { messages })).faults).toEqual(["unservable"]);
    expect((await verdictOn(undefined, { messages, window: 300 })).faults).toEqual(["refused"]);
  });

  it.each([
    ["that the view lacks", [task, ...second], 200, [2, 1]],
    ["but not one that a note keeps", [user("Read src/old.ts."), task, ...second], 200, [2, 0]],
    ["for each one of a refused request", undefined, 200, [2, 2]],
    ["only once the history is larger than the window", [task], 1000, [0, 0]],
  ])("counts a missed literal %s", async (_, view, window, expected) => {
    const { literalsNeeded, literalsMissed } = await verdictOn(view, { window });
    expect([literalsNeeded, literalsMissed]).toEqual(expected);
  });

  it("takes paths, ids and symbols for literals, and no plain words", () => {
    const command = `Please cat a/b\nsrc/main user_id\tcamelCase index.html abc123 sentence. ${"x1".repeat(101)}`;
    expect(literalsUsedBy(call("a", { command }))).toEqual([
      "src/main",
      "user_id",
      "camelCase",
      "index.html",
      "abc123",
    ]);
  });

  it("reuses the prefix up to the first changed message", async () => {
    const reused = async (...view) => (await verdictOn(structuredClone(view))).reusedTokens;
    const sizeOf = async (...view) => (await verdictOn(view)).tokens;
    expect(await reused(task, ...first, ...second)).toBe(await sizeOf(task, ...first));
    expect(await reused(task, first[0], result("a", "Gone."), ...second)).toBe(await sizeOf(task, first[0]));
    expect(await reused(user("Note."), task, ...first, ...second)).toBe(0);
  });

  it("prices reused tokens at 0.1 and the rest at 1.25", () => {
    expect(costOf(total([{ tokens: 600, reusedTokens: 500 }, { tokens: 100 }]))).toBe(300);
  });

  it("counts a special token as text, and a long text in full", () => {
    expect(countTokens("<|endoftext|>")).toBeGreaterThan(1);
    expect(countTokens(words(4000))).toBe(4000);
  });
});
