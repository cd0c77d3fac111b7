import { join } from "node:path";
import { asString, valueAt } from "@contextfold/core/adapter";
import { parse } from "smol-toml";
import { homeOf, merged, readSettings, type Settings, usesOf } from "../settings.ts";
import { type Agent, DEFAULT_URLS, MCP_NAME, MCP_PATH } from "../wiring.ts";

/** The user's provider is redirected and keeps its name, since another name would hide their earlier threads. */
export const codex: Agent = (invocation, wiring) => {
  const { args, env } = invocation;
  const home = env.CODEX_HOME || join(homeOf(invocation), ".codex");
  const overrides = usesOf(args, "-c", "--config");
  const file = readSettings(join(home, "config.toml"), parse);
  const profile = usesOf(args, "-p", "--profile").at(-1)?.value ?? asString(file.profile);
  const config = merged(
    file,
    profile && valueAt(file, "profiles", profile),
    profile && readSettings(join(home, `${profile}.config.toml`), parse),
    ...overrides.map(({ value }) => parseOverride(value)),
  );

  const provider = asString(config.model_provider) ?? "openai";
  const isBuiltIn = provider === "openai";
  const key = isBuiltIn ? "openai_base_url" : `model_providers.${provider}.base_url`;
  const baseUrl =
    asString(valueAt(config, ...key.split("."))) ||
    (isBuiltIn && (env.OPENAI_BASE_URL || DEFAULT_URLS.openai));
  const path = baseUrl && wiring.pathFor(baseUrl, key);

  return (proxy) => {
    const settings = [
      ...(path ? [`${key}="${proxy}${path}"`] : []),
      `mcp_servers.${MCP_NAME}.url="${proxy}${MCP_PATH}"`,
      // It would otherwise hide the tool until the model searches for it, or offer it only to scripts.
      `mcp_servers.${MCP_NAME}.omit_tools_from=["deferred","code_mode"]`,
    ];
    // The last setting of a key wins.
    const place = overrides.at(-1)?.end ?? 0;
    return { args: args.toSpliced(place, 0, ...settings.flatMap((setting) => ["-c", setting])), env: {} };
  };
};

/** A value that is not TOML is plain text. */
function parseOverride(override: string): Settings {
  for (const line of [override, override.replace(/=(.*)/s, (_, value) => `=${JSON.stringify(value)}`)]) {
    try {
      return parse(line);
    } catch {}
  }
  return {};
}
