// Type-checks and runs the `ts` blocks of the READMEs and the docs, and runs their `sh` blocks.
import { execFile } from "node:child_process";
import { globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";
import { startAnthropic, startGemini, startOpenAI } from "../packages/emulators/src/index.ts";
import { missingRedis, startRedis } from "./local-servers/redis.ts";

const pages = globSync(["*.md", "examples/README.md", "docs/*.md", "{packages,apps}/*/README.md"]).sort();

function blocksIn(page: string, language: string): string[] {
  const blocks = readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, "gms"));
  return [...blocks].map(([, code = ""]) => code);
}

// Examples that call an SDK talk to these, never to a provider.
const [anthropic, openai, gemini] = await Promise.all([startAnthropic(), startOpenAI(), startGemini()]);
const redis = missingRedis() ? undefined : await startRedis();
const canRun = (code: string): boolean => redis !== undefined || !code.includes("REDIS_URL");

// Inside the examples package, so that the blocks find the packages and the SDKs.
const sources = "examples/from-docs";
const scratch = mkdtempSync(join(tmpdir(), "contextfold-docs-"));
// Commands write where they are run.
const desk = join(scratch, "desk");
const env = {
  PATH: scratch + delimiter + process.env.PATH,
  TMPDIR: scratch,
  XDG_STATE_HOME: scratch,
  ANTHROPIC_API_KEY: "example",
  ANTHROPIC_BASE_URL: anthropic.url,
  OPENAI_API_KEY: "example",
  OPENAI_BASE_URL: openai.url,
  GEMINI_API_KEY: "example",
  GOOGLE_GEMINI_BASE_URL: gemini.url,
  REDIS_URL: redis?.url,
  MASTRA_TELEMETRY_DISABLED: "1",
  OPENAI_AGENTS_DISABLE_TRACING: "1",
};

const run = (program: string, args: string[], cwd = "."): Promise<unknown> =>
  promisify(execFile)(program, args, { cwd, env, timeout: 120_000 });

/** A block that opens with a file name in a comment gets that name, so that another block can import it. */
async function runScript(folder: string, code: string, index: number): Promise<void> {
  const name = /^\/\/ ([\w.-]+\.ts)\n/.exec(code)?.[1] ?? `${index}.ts`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), code);
  // Keeps vitest from finding the repository's own settings.
  writeFileSync(join(folder, "vitest.config.js"), "export default {};");
  if (!canRun(code)) return;
  if (name.endsWith(".test.ts")) await run("vitest", ["run", "--root", folder]);
  else await run("node", [join(folder, name)]);
}

try {
  mkdirSync(desk);
  mkdirSync(join(sources, "node_modules"), { recursive: true });
  symlinkSync(resolve("tests/mastra/node_modules/@mastra"), join(sources, "node_modules/@mastra"));
  symlinkSync(resolve("examples"), join(desk, "examples"));
  symlinkSync(resolve("apps/cli/bin/contextfold.js"), join(scratch, "contextfold"));
  symlinkSync(resolve("apps/harness/bin/contextfold-harness.js"), join(scratch, "contextfold-harness"));
  for (const page of pages) {
    const scripts = blocksIn(page, "ts");
    const commands = blocksIn(page, "sh");
    for (const [index, code] of scripts.entries()) await runScript(join(sources, page), code, index);
    for (const code of commands.filter(canRun)) await run("bash", ["-euo", "pipefail", "-c", code], desk);
    const { ran = [], left = [] } = Object.groupBy([...scripts, ...commands], (code) =>
      canRun(code) ? "ran" : "left",
    );
    console.log(`${page}: ran ${ran.length} example(s)`);
    if (left.length > 0)
      console.log(`${page}: ${left.length} not run, and at most type-checked. ${missingRedis()}`);
  }
  await run("tsc", ["-p", "examples"]);
} finally {
  await Promise.all([anthropic, openai, gemini, redis].map((server) => server?.close()));
  for (const folder of [sources, scratch]) rmSync(folder, { recursive: true, force: true });
}
