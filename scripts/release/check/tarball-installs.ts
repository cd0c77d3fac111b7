import assert from "node:assert/strict";
import { join } from "node:path";
import { publicPackages, withSiblings } from "../../packages.ts";
import { runCli, runHarness } from "./bins.ts";
import { type Consumer, pinned, runFixtures } from "./consumer.ts";

/** What a user installs beside each adapter. */
export const SDKS = {
  anthropic: ["@anthropic-ai/sdk"],
  openai: ["openai"],
  google: ["@google/genai"],
  lmstudio: ["@lmstudio/sdk"],
  "ai-sdk": ["ai", "@ai-sdk/anthropic"],
};
export type Adapter = keyof typeof SDKS;

const TOKENIZER = /tiktoken|tokenizer|sentencepiece/;
const isSdk = (name: string): boolean => Object.values(SDKS).flat().includes(name);

const tarballsFor = (ids: string[], folder: string): string[] =>
  withSiblings(ids, publicPackages()).map((id) => join(folder, `${id}.tgz`));

export async function installAdapter(consumer: Consumer, tarballs: string, adapter: Adapter): Promise<void> {
  const ours = ["core", adapter].map((id) => join(tarballs, `${id}.tgz`));
  await consumer.install([...ours, ...pinned(...SDKS[adapter], "@types/node")]);

  // tiktoken is OpenAI's own tokenizer, so that adapter alone may bring it.
  const expected = [...SDKS[adapter], ...(adapter === "openai" ? ["tiktoken"] : [])];
  const found = consumer.installed().filter((name) => isSdk(name) || TOKENIZER.test(name));
  assert.deepEqual(found.sort(), expected.sort());
  await runFixtures(consumer, [adapter]);
}

export async function installBins(consumer: Consumer, tarballs: string): Promise<void> {
  await consumer.install(tarballsFor(["cli"], tarballs));
  await runCli(consumer);

  await consumer.install([...tarballsFor(["harness"], tarballs), ...pinned("@types/node")]);
  await runHarness(consumer);
  await runFixtures(consumer, ["harness"]);
}
