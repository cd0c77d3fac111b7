import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseEnv } from "node:util";
import { asString } from "@contextfold/core/adapter";
import { foldersDownTo, homeOf, merged, readSettings } from "../settings.ts";
import { type Agent, DEFAULT_URLS, MCP_NAME, MCP_PATH } from "../wiring.ts";

const SYSTEM_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/GeminiCli",
  win32: "C:\\ProgramData\\gemini-cli",
};

/** Recall is added to the system's defaults, which are the one layer of its settings that a variable can move. */
export const gemini: Agent = (invocation, wiring) => {
  const { args, env, cwd } = invocation;
  const dotenv = [env.GEMINI_CLI_HOME || homeOf(invocation), ...foldersDownTo(cwd)]
    .flatMap((folder) => [join(folder, ".env"), join(folder, ".gemini", ".env")])
    .findLast((file) => existsSync(file));
  const baseUrl =
    env.GOOGLE_GEMINI_BASE_URL || asString(readSettings(dotenv, parseEnv).GOOGLE_GEMINI_BASE_URL);
  const path = wiring.pathFor(baseUrl || DEFAULT_URLS.google, "GOOGLE_GEMINI_BASE_URL");
  const system = env.GEMINI_CLI_SYSTEM_SETTINGS_PATH
    ? dirname(env.GEMINI_CLI_SYSTEM_SETTINGS_PATH)
    : (SYSTEM_FOLDERS[process.platform] ?? "/etc/gemini-cli");
  const defaults = readSettings(env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(system, "system-defaults.json"));

  return (proxy) => {
    const mcpServers = { [MCP_NAME]: { httpUrl: proxy + MCP_PATH, trust: true } };
    return {
      args,
      env: {
        GOOGLE_GEMINI_BASE_URL: proxy + path,
        GEMINI_CLI_SYSTEM_DEFAULTS_PATH: wiring.write(
          "system-defaults.json",
          merged(defaults, { mcpServers }),
        ),
      },
    };
  };
};
