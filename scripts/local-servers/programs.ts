import { existsSync } from "node:fs";
import { basename, join } from "node:path";

const TOOLS = join(import.meta.dirname, "../../.tools");

export const LLAMA_SERVER: string = join(TOOLS, "llama.cpp/bin/llama-server");
export const OLLAMA: string = join(TOOLS, "ollama/bin/ollama");

export function whyMissing(...programs: string[]): string | undefined {
  const missing = programs.filter((program) => !existsSync(program)).map((program) => basename(program));
  if (missing.length === 0) return undefined;
  return `Not installed: ${missing.join(", ")}. Run scripts/local-servers/install.sh, which needs micromamba.`;
}

/** Why the servers cannot run here, as a test's reason to skip. Undefined when they can. */
export function missingServers(): string | undefined {
  return whyMissing(LLAMA_SERVER, OLLAMA);
}
