import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Consumer } from "./consumer.ts";

export const binOf = ({ folder }: Consumer, name: string): string => join(folder, "node_modules/.bin", name);

export async function runCli(consumer: Consumer): Promise<void> {
  const json = async (command: string) =>
    JSON.parse((await consumer.run(binOf(consumer, "contextfold"), command.split(" "))).stdout);
  const history = readFileSync(join(consumer.folder, "chat.json"), "utf8");

  const view = await json("compact chat.json --window 16000 --store work");
  assert(JSON.stringify(view).length < history.length / 2, "The view is not much shorter than the history.");
  assert.deepEqual(view.messages.at(-1), JSON.parse(history).messages.at(-1));
  assert.equal((await json("inspect chat.json --json")).format, "anthropic");
  assert.equal((await json("archive work --json")).conversations.length, 1);

  const listsTools = `fetch(process.env.CONTEXTFOLD_MCP_URL, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: '{"jsonrpc":"2.0","id":1,"method":"tools/list"}',
  }).then((response) => response.text()).then(console.log)`;
  const args = ["run", "--store", "state", "--", process.execPath, "-e", listsTools];
  assert.match((await consumer.run(binOf(consumer, "contextfold"), args)).stdout, /"name":"recall"/);
}

/** One scenario on every emulator. The tests run the rest. */
export async function runHarness(consumer: Consumer): Promise<void> {
  const args = ["run", "--json", "--scenario", "overflow-recovery"];
  const { stdout } = await consumer.run(binOf(consumer, "contextfold-harness"), args);
  const { results }: { results: { status: string }[] } = JSON.parse(stdout);
  assert.deepEqual([...new Set(results.map(({ status }) => status))], ["pass"]);
}
