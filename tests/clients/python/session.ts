// Runs the Python loop under `contextfold run`, and prints what the model saw. Its arguments are Python and the API.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { startAnthropic, startOpenAI } from "@contextfold/emulators";

const [python, api] = process.argv.slice(2);
const CLI = join(import.meta.dirname, "../../../apps/cli/bin/contextfold.js");
const PAGES = 60;

const hasTask = [];
function model({ tools, messages }) {
  if (tools.length === 0) return undefined;
  const page = hasTask.push(messages.some(({ text }) => text === "Read every page of the report."));
  return page > PAGES ? { text: "Done." } : { calls: [{ name: "read", input: { page } }] };
}

const emulator = await (api === "anthropic" ? startAnthropic : startOpenAI)({ window: 8000, model, log: 0 });
const vendor = api === "anthropic" ? "ANTHROPIC" : "OPENAI";
const env = { ...process.env, [`${vendor}_BASE_URL`]: emulator.url, [`${vendor}_API_KEY`]: "dummy-key" };
const command = [CLI, "run", "--window", "8k", "--", python, join(import.meta.dirname, "loop.py"), api];
const output = await promisify(execFile)(process.execPath, command, { env });
const refusals = emulator.exchanges.flatMap(({ refusal, endpoint }) =>
  endpoint === "models" ? [] : (refusal ?? []),
);
console.log(JSON.stringify({ ...output, hasTask, refusals }));
await emulator.close();
