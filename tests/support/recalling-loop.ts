// A tool loop that outgrows its window and then recalls a detail, for every SDK and framework that runs such loops.
import { expect, onTestFinished } from "vitest";
import { prose } from "./text.ts";

const WINDOW = 4000;
const PAGES = 14;
export const MAX_STEPS = PAGES + 2;
const SECRETS = ["plum", "quince", "medlar"];

/** The secret is in the middle of the first page, where neither a stub nor the record shows it. */
function reader(secret: string) {
  return ({ page }) =>
    `Page ${page}. ${prose(150, page)}${page === 1 ? ` and the password is ${secret} and` : ""} ${prose(150, -page)}`;
}

/**
 * Runs three conversations at once through one client. They get the same id for their calls of recall, and no such call
 * returns before all three were made. `connect` returns a function that runs a loop and resolves to its last text.
 */
export async function expectRecallInLoops(start, connect, name = "recall") {
  const viewsAtRecall = [];
  const model = ({ tools, messages }) => {
    if (tools.length === 0) return { text: "Goal: read every page." };
    const { text } = messages.at(-1);
    const page = Number(/^(?:\{"\w+":")?Page (\d+)\./.exec(text)?.[1] ?? 0);
    if (page === PAGES) {
      viewsAtRecall.push(JSON.stringify(messages));
      return { calls: [{ name, input: { query: "password" } }] };
    }
    return page > 0 || messages.length <= 2
      ? { calls: [{ name: "read", input: { page: page + 1 } }] }
      : { text };
  };
  const emulator = await start({ window: WINDOW, model, reasoning: false });
  onTestFinished(() => emulator.close());

  const allAsked = Promise.withResolvers();
  let waiting = 0;
  const sameIds = async (...request) => {
    const response = await fetch(...request);
    const body = await response.text();
    if (viewsAtRecall.length === 0 || !/"query\\?":/.test(body.replace(/"properties":.*?"offset"/g, "")))
      return new Response(body, response);
    if (++waiting === SECRETS.length) allAsked.resolve();
    await allAsked.promise;
    return new Response(body.replace(/"(call|toolu)_[0-9a-f]{12,}"/g, '"$1_0"'), response);
  };

  const warnings = [];
  const onEvent = (event) => event.type === "warning" && warnings.push(event.code);
  const run = connect({ baseURL: emulator.url, apiKey: "none", fetch: sameIds }, { window: WINDOW, onEvent });
  const answers = await Promise.all(SECRETS.map((secret) => run("Find the password.", reader(secret))));

  expect(answers.map((answer) => answer.match(/(?<=password is )\w+/g))).toEqual(
    SECRETS.map((secret) => [secret]),
  );
  expect(waiting).toBe(SECRETS.length);
  for (const view of viewsAtRecall) {
    expect(view).toContain(`Call ${name} to`);
    expect(view).not.toContain("password is");
  }
  // The task is still in view, so only a search that knows the checkpoint leaves it out.
  expect(answers.join()).not.toContain("Find the password");
  expect(JSON.stringify(emulator.exchanges.map(({ body }) => body))).not.toContain("contextfoldTicket");
  expect(emulator.exchanges.flatMap(({ refusal }) => refusal ?? [])).toEqual([]);
  expect(warnings).toEqual([]);
}

export const READ = {
  name: "read",
  description: "Reads a page.",
  parameters: { type: "object", properties: { page: { type: "number" } }, required: ["page"] },
};
