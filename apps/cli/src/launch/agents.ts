import { join, parse } from "node:path";
import { parseEnv } from "node:util";
import { claude } from "./agents/claude.ts";
import { codex } from "./agents/codex.ts";
import { gemini } from "./agents/gemini.ts";
import { opencode } from "./agents/opencode.ts";
import { pi } from "./agents/pi.ts";
import { merged, readSettings } from "./settings.ts";
import { type Agent, DEFAULT_URLS, type Invocation, MCP_PATH } from "./wiring.ts";

const AGENTS = new Map(Object.entries({ claude, codex, gemini, opencode, pi }));

export function agentNamed(program: string): Agent {
  const { name, ext } = parse(program);
  return (/^(?:\.(?:exe|cmd|bat))?$/i.test(ext) && AGENTS.get(name)) || anyProgram;
}

const anyProgram: Agent = ({ args, env: given, cwd }, wiring) => {
  // A program's `.env` does not override what we set, so a base URL there has to become the upstream.
  const files = [".env", ".env.local"].map((name) => readSettings(join(cwd, name), parseEnv));
  const env = merged(...files, { ...given }) as Invocation["env"];
  // Azure's client would take the variable in place of its endpoint, and its key would go to OpenAI.
  const isAzure = !env.OPENAI_BASE_URL && Object.keys(env).some((name) => name.startsWith("AZURE_OPENAI_"));
  const pathOf = (variable: string, otherwise: string): string =>
    wiring.pathFor(env[variable]?.trim() || otherwise, variable);
  const paths = {
    ANTHROPIC_BASE_URL: pathOf("ANTHROPIC_BASE_URL", DEFAULT_URLS.anthropic),
    ...(!isAzure && {
      OPENAI_BASE_URL: pathOf("OPENAI_BASE_URL", env.OPENAI_API_BASE || DEFAULT_URLS.openai),
    }),
    // LangChain and LiteLLM read this older name too.
    ...(env.OPENAI_API_BASE && { OPENAI_API_BASE: pathOf("OPENAI_API_BASE", DEFAULT_URLS.openai) }),
    GOOGLE_GEMINI_BASE_URL: pathOf("GOOGLE_GEMINI_BASE_URL", DEFAULT_URLS.google),
    CONTEXTFOLD_MCP_URL: MCP_PATH,
  };
  return (proxy) => ({
    args,
    env: Object.fromEntries(Object.entries(paths).map(([name, path]) => [name, proxy + path])),
  });
};
