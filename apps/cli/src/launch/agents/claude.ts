import { join, resolve } from "node:path";
import { asString, parseStructure, valueAt } from "@contextfold/core/adapter";
import { homeOf, merged, readSettings, usesOf } from "../settings.ts";
import { type Agent, DEFAULT_URLS, MCP_NAME, MCP_PATH } from "../wiring.ts";

/** Claude Code turns these off behind any base URL, although Anthropic's API has them. */
const FEATURES = { ENABLE_TOOL_SEARCH: "true", CLAUDE_CODE_ENABLE_FINE_GRAINED_TOOL_STREAMING: "1" };
/** In a smaller window, its usual output allowance would leave the conversation little room. */
const LARGE_WINDOW = 200_000;
const OUTPUT_SHARE = 1 / 8;

/** Its settings files outrank the environment, and `--settings` outranks them. Only one of those is taken. */
export const claude: Agent = (invocation, wiring) => {
  const { args, env, cwd, window = Infinity } = invocation;
  const given = usesOf(args, "--settings").at(-1);
  const own = given && (parseStructure(given.value) ?? readSettings(resolve(cwd, given.value)));
  const files = [
    join(env.CLAUDE_CONFIG_DIR || join(homeOf(invocation), ".claude"), "settings.json"),
    join(cwd, ".claude", "settings.json"),
    join(cwd, ".claude", "settings.local.json"),
  ];
  const variables = Object(merged({ env: { ...env } }, ...files.map((file) => readSettings(file)), own).env);
  const baseUrl = asString(variables.ANTHROPIC_BASE_URL) || DEFAULT_URLS.anthropic;
  const path = wiring.pathFor(baseUrl, "ANTHROPIC_BASE_URL");
  const isOfficial = Object.values(wiring.upstreams).includes(DEFAULT_URLS.anthropic);
  const features = Object.entries({
    ...(isOfficial && FEATURES),
    ...(window < LARGE_WINDOW && { CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(Math.ceil(window * OUTPUT_SHARE)) }),
  }).filter(([name]) => !(name in variables));

  return (proxy) => {
    const added = { ...Object.fromEntries(features), ANTHROPIC_BASE_URL: proxy + path };
    const allow = [valueAt(own, "permissions", "allow") ?? [], `mcp__${MCP_NAME}__recall`].flat();
    const settings = wiring.write("settings.json", merged(own, { env: added, permissions: { allow } }));
    const mcp = wiring.write("mcp.json", {
      mcpServers: { [MCP_NAME]: { type: "http", url: proxy + MCP_PATH } },
    });
    const rest = given ? args.toSpliced(given.start, given.end - given.start) : args;
    // `--mcp-config` takes every value that follows, so another option comes after it.
    return { args: ["--mcp-config", mcp, "--settings", settings, ...rest], env: added };
  };
};
