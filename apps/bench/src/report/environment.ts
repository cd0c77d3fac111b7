import { readFileSync } from "node:fs";
import { availableParallelism, cpus, totalmem, type } from "node:os";

const LIBRARIES = ["@contextfold/core", "ai", "langchain", "@langchain/core", "tiktoken"];

export function environment(): { hardware: string; versions: Record<string, string> } {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  return {
    hardware: `${availableParallelism()} × ${cpus()[0]?.model ?? "unknown processor"}, ${memory}, ${type()}`,
    versions: {
      Node: process.versions.node,
      ...Object.fromEntries(LIBRARIES.map((name) => [name, versionOf(name)])),
    },
  };
}

function versionOf(name: string): string {
  const manifest = new URL(`../../node_modules/${name}/package.json`, import.meta.url);
  return JSON.parse(readFileSync(manifest, "utf8")).version;
}
