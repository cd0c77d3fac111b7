// Runs one agent under `contextfold run`, for a long turn and a resumed one, and prints what the model saw.
// It must run in isolation. Its arguments are the agent, the window, the tokens of each file that is read, and more flags.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { prose } from "../support/text.ts";
import { AGENTS } from "./agents.ts";

const [name, window, fileTokens, ...flags] = process.argv.slice(2);
const agent = AGENTS[name];
const CLI = join(import.meta.dirname, "../../apps/cli/bin/contextfold.js");
const home = process.env.HOME;
const project = join(home, "project");

const TURNS = [
  { task: "Read every note in order and report which invoices are unpaid", steps: 60 },
  { task: "Now read the ten remaining notes and list their couriers", steps: 70 },
];
const STEPS = { nested: 5, pictures: [8, 33], recall: 45, reread: 50 };
const RULES = `Never touch the ledger. ${prose(250, -1)} Always answer in whole sentences.`;
const NESTED_RULES = "Amounts in this folder are in guilders.";
const PICTURE =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
// These are in the middle of the first two notes, where no stub or summary shows them.
const SECRETS = ["the password is quince", "the parcel weighs 4711 grams"];

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  );
}

function pathOf(step) {
  if (STEPS.pictures.includes(step)) return join(project, `scan-${step}.png`);
  return join(
    project,
    step === STEPS.nested ? "archive" : "notes",
    `note-${step === STEPS.reread ? 1 : step}.txt`,
  );
}

function noteOf(step) {
  const lines = Array.from({ length: fileTokens / 50 }, (_, line) =>
    prose(50, 1000 * step + line).replaceAll("\n", " "),
  );
  if (SECRETS[step]) lines[lines.length >> 1] += ` and ${SECRETS[step]} and ${prose(10, step)}`;
  return lines.join("\n");
}

const seen = [];
const warmSummaries = [];
let turn = TURNS[0];
let step = 0;

function model({ system, messages, tools }) {
  // The default summary quotes the notes, and would keep by chance what the test looks for.
  const isWarm = messages.at(-1).text.includes("This message is from the application");
  if (isWarm) warmSummaries.push(emulator.exchanges.findLast(({ status }) => status === 0));
  if (isWarm || messages[0]?.text.includes("<summary-input>"))
    return { text: `Goal: read the notes. ${prose(200, step)}` };
  if (!tools.some((tool) => tool.name === agent.read("").name)) return undefined;
  const texts = messages.map(({ text, calls }) => text + calls.map(({ id }) => id));
  const answered = messages.findLastIndex(({ role }) => role === "assistant");
  const all = [system, ...texts].join("\n");
  const exchange = emulator.exchanges.findLast(({ status }) => status === 0);
  seen.push({ exchange, step, task: turn.task, texts, all, result: texts.slice(answered + 1).join("\n") });
  if (step >= turn.steps) return { text: "All of the notes have been read." };
  const recall = tools.find((tool) => tool.name.endsWith("recall"));
  const current = step++;
  if (current !== STEPS.recall) return { calls: [agent.read(pathOf(current))] };
  return { calls: [{ name: recall?.name ?? "recall", input: { query: "password" } }] };
}

const emulator = await agent.start({ window: Number(window), model, log: 0 });
for (let each = 0; each < TURNS.at(-1).steps; each++)
  if (each !== STEPS.reread)
    write(pathOf(each), STEPS.pictures.includes(each) ? Buffer.from(PICTURE, "base64") : noteOf(each));
write(join(project, agent.rules), RULES);
write(join(project, "archive", agent.rules), NESTED_RULES);
execFileSync("git", ["init", "--quiet"], { cwd: project });
const files = Object.entries(agent.files(emulator.url)).map(([path, content]) => [join(home, path), content]);
for (const [path, content] of files) write(path, content);

const runs = [];
for (turn of TURNS) {
  const command = [
    CLI,
    "run",
    "--window",
    window,
    ...flags,
    "--",
    agent.program(),
    ...agent.args(turn.task, runs.length > 0),
  ];
  const env = { ...process.env, ...agent.env(emulator.url), PWD: project };
  const child = spawn(process.execPath, command, {
    cwd: project,
    env,
    stdio: ["ignore", "pipe", "pipe"],
    timeout: 200_000,
  });
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  runs.push({ code, stdout: stdout.slice(-300), stderr: stderr.slice(-1500) });
}

const after = (target) => seen.find((request) => request.step === target + 1);
const before = (target) => seen.find((request) => request.step === target);
const isBreak = seen.map(({ texts }, index) =>
  seen[index - 1]?.texts.some((earlier, at) => earlier !== texts[at]),
);
const stepsWhere = (test) => seen.filter(test).map((request) => request.step);
const total = (exchanges, member) => exchanges.reduce((sum, exchange) => sum + (exchange[member] ?? 0), 0);
const cachedShare = (exchanges) => total(exchanges, "cachedTokens") / total(exchanges, "inputTokens");
const replays = globSync(agent.logs ?? [], { cwd: home }).map((log) =>
  JSON.parse(execFileSync(process.execPath, [CLI, "replay", "--json", join(home, log)])),
);
console.log(
  JSON.stringify({
    runs,
    steps: step,
    refusals: emulator.exchanges.flatMap(({ refusal, endpoint }) =>
      endpoint === "models" ? [] : (refusal ?? []),
    ),
    lostTask: stepsWhere(({ all, task }) => !all.includes(task)),
    lostRules: stepsWhere(({ all }) => !all.includes(RULES)),
    lostNestedRules: stepsWhere(
      ({ all, step }) => agent.readsNestedRules && step > STEPS.nested && !all.includes(NESTED_RULES),
    ),
    breaks: stepsWhere((_, index) => isBreak[index]),
    breaksInARow: stepsWhere((_, index) => isBreak[index] && isBreak[index - 1]),
    cached: cachedShare(seen.map(({ exchange }) => exchange)),
    requests: seen.length,
    replayed: total(replays, "requests"),
    warmCached: cachedShare(warmSummaries),
    wereGone: [STEPS.recall, STEPS.reread].map(
      (target, index) => !before(target)?.all.includes(SECRETS[index]),
    ),
    recalled: after(STEPS.recall)?.result,
    reread: after(STEPS.reread)?.result.includes(SECRETS[1]),
    keptSettings: files.every(([path]) => !/_contextfold|\/[0-9a-f]{24}\b/.test(readFileSync(path, "utf8"))),
  }),
);
await emulator.close();
