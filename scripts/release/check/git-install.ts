import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { entriesOf, publicPackages } from "../../packages.ts";
import { binOf, runCli } from "./bins.ts";
import { type Consumer, pinned, runFixtures } from "./consumer.ts";

/** The Node that npm was started with, which may be too old to run what it installs. */
const systemNode = process.env.npm_node_execpath ?? process.execPath;

export async function installFromGit(consumer: Consumer, repository: string): Promise<void> {
  const env = { PATH: dirname(systemNode) + delimiter + process.env.PATH };
  await consumer.install([`git+${pathToFileURL(repository)}`], env);
  await runCli(consumer);

  const { stdout: version } = await consumer.run(systemNode, ["--print", "process.versions.node"]);
  for (const name of Number.parseInt(version, 10) < 22 ? ["contextfold", "contextfold-harness"] : []) {
    const { stderr } = await consumer.run(systemNode, [binOf(consumer, name), "--help"], { status: 1 });
    assert.match(stderr, /^[\w-]+: needs Node 22/);
  }

  await consumer.install(pinned("@anthropic-ai/sdk", "openai", "@google/genai", "ai", "@types/node"));
  await runFixtures(consumer, ["anthropic", "store-file"], "contextfold/");
  await importEveryEntry(consumer);
}

async function importEveryEntry({ folder, run }: Consumer): Promise<void> {
  const entries = publicPackages().flatMap(entriesOf);
  const code = entries.map(({ path }, index) => `export * as entry${index} from "contextfold/${path}";\n`);
  writeFileSync(join(folder, "entries.ts"), code.join(""));
  await run("tsc", [
    "--ignoreConfig",
    "--noEmit",
    "--strict",
    "--skipLibCheck",
    "--module",
    "nodenext",
    "entries.ts",
  ]);
  await run(process.execPath, ["entries.ts"]);
}
