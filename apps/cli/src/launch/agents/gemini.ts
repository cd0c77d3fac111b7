import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { asString, valueAt } from "@contextfold/core/adapter";
import { createOverlay, type Tree } from "../overlay.ts";
import { foldersDownTo, homeOf, merged, readSettings } from "../settings.ts";
import { type Agent, DEFAULT_URLS, MCP_NAME, MCP_PATH } from "../wiring.ts";

const WITH_KEY = { selectedType: "gemini-api-key" };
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
  const variables = merged(readSettings(dotenv, parseEnv), { ...env });
  const baseUrl = asString(variables.GOOGLE_GEMINI_BASE_URL);
  const path = wiring.pathFor(baseUrl || DEFAULT_URLS.google, "GOOGLE_GEMINI_BASE_URL");
  const folder = join(home, ".gemini");
  const settings = readSettings(join(folder, "settings.json"));
  // With a base URL and no saved choice, it would take the proxy for a gateway that needs no key, and refuse to start.
  const needsAuthType =
    Boolean(variables.GEMINI_API_KEY) && !valueAt(settings, "security", "auth", "selectedType");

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
      extensions: { [MCP_NAME]: { "gemini-extension.json": JSON.stringify(extension) } },
      policies: { ...policiesIn(join(folder, "policies")), [`${MCP_NAME}.toml`]: ALLOWS_RECALL },
      ...(needsAuthType && {
        "settings.json": JSON.stringify(merged(settings, { security: { auth: WITH_KEY } })),
      }),
    };
    // Its sessions must reach the real folder at once, even on its first run.
    mkdirSync(join(folder, "tmp"), { recursive: true });
    const overlay = join(wiring.folder, "home");
    const finish = createOverlay(home, overlay, { ".gemini": added });
    return { args, env: { ...base, GEMINI_CLI_HOME: overlay }, finish };
  };
};

/** It ignores a policy that is a link, so the user's are copied. */
function policiesIn(folder: string): Tree {
  const files = existsSync(folder)
    ? readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile())
    : [];
  return Object.fromEntries(files.map(({ name }) => [name, readFileSync(join(folder, name), "utf8")]));
}
