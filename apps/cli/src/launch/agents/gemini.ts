import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { asString } from "@contextfold/core/adapter";
import { createOverlay, keepNewFiles } from "../overlay.ts";
import { foldersDownTo, homeOf, readSettings } from "../settings.ts";
import { type Agent, DEFAULT_URLS, MCP_NAME, MCP_PATH } from "../wiring.ts";

const ALLOWS_RECALL = `[[rule]]
mcpName = "${MCP_NAME}"
toolName = "recall"
decision = "allow"
priority = 1
`;

/** No argument or variable adds an MCP server. So it is given a home that links to the user's, with one more extension. */
export const gemini: Agent = (invocation, wiring) => {
  const { args, env, cwd } = invocation;
  const home = env.GEMINI_CLI_HOME || homeOf(invocation);
  const dotenv = [home, ...foldersDownTo(cwd)]
    .flatMap((folder) => [join(folder, ".env"), join(folder, ".gemini", ".env")])
    .findLast((file) => existsSync(file));
  const baseUrl =
    env.GOOGLE_GEMINI_BASE_URL || asString(readSettings(dotenv, parseEnv).GOOGLE_GEMINI_BASE_URL);
  const path = wiring.pathFor(baseUrl || DEFAULT_URLS.google, "GOOGLE_GEMINI_BASE_URL");

  return (proxy) => {
    const base = { GOOGLE_GEMINI_BASE_URL: proxy + path };
    // There, links need a privilege.
    if (process.platform === "win32") return { args, env: base };
    const extension = {
      name: MCP_NAME,
      version: "1.0.0",
      mcpServers: { [MCP_NAME]: { httpUrl: proxy + MCP_PATH } },
    };
    const added = {
      ".gemini": {
        extensions: { [MCP_NAME]: { "gemini-extension.json": JSON.stringify(extension) } },
        policies: { [`${MCP_NAME}.toml`]: ALLOWS_RECALL },
      },
    };
    // Its sessions must reach the real folder at once, even on its first run.
    mkdirSync(join(home, ".gemini", "tmp"), { recursive: true });
    const overlay = join(wiring.folder, "home");
    createOverlay(home, overlay, added);
    return {
      args,
      env: { ...base, GEMINI_CLI_HOME: overlay },
      finish: () => keepNewFiles(home, overlay, added),
    };
  };
};
