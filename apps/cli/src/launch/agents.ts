import { parse } from "node:path";
import { claude } from "./agents/claude.ts";
import { codex } from "./agents/codex.ts";
import { gemini } from "./agents/gemini.ts";
import { opencode } from "./agents/opencode.ts";
import { pi } from "./agents/pi.ts";
import { type Agent, DEFAULT_URLS, MCP_PATH } from "./wiring.ts";

const AGENTS = new Map(Object.entries({ claude, codex, gemini, opencode, pi }));

export function agentNamed(program: string): Agent {
  const { name, ext } = parse(program);
  return (/^(?:\.(?:exe|cmd|bat))?$/i.test(ext) && AGENTS.get(name)) || anyProgram;
}

const anyProgram: Agent = ({ args, env }, wiring) => {
  const pathOf = (variable: string, otherwise: string): string =>
    wiring.pathFor(env[variable]?.trim() || otherwise, variable);
  const paths = {
    ANTHROPIC_BASE_URL: pathOf("ANTHROPIC_BASE_URL", DEFAULT_URLS.anthropic),
    OPENAI_BASE_URL: pathOf("OPENAI_BASE_URL", env.OPENAI_API_BASE || DEFAULT_URLS.openai),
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
