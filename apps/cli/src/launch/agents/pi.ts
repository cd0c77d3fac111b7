import { join } from "node:path";
import { recordsIn, valueAt } from "@contextfold/core/adapter";
import { homeOf, merged, readSettings } from "../settings.ts";
import { type Agent, DEFAULT_URLS, isServable, MCP_NAME, MCP_PATH } from "../wiring.ts";

const BUILT_IN = {
  anthropic: { baseUrl: DEFAULT_URLS.anthropic },
  openai: { baseUrl: DEFAULT_URLS.openai },
  google: { baseUrl: `${DEFAULT_URLS.google}/v1beta` },
};

/** These have to be its first argument, and call no model. */
const SUBCOMMANDS = /^(?:install|remove|uninstall|update|list|config|auth|mcp)$/;

/** It reads no base URL variable, so an extension redirects its providers. */
export const pi: Agent = (invocation, wiring) => {
  const { args, env } = invocation;
  const folder = env.PI_CODING_AGENT_DIR || join(homeOf(invocation), ".pi", "agent");
  const providers = merged(BUILT_IN, readSettings(join(folder, "models.json")).providers);
  const paths = Object.entries(providers).flatMap(([name, settings]) => {
    const baseUrl = valueAt(settings, "baseUrl");
    // Redirecting a provider would also move those of its models that have a server of their own.
    const isMixed = recordsIn(valueAt(settings, "models")).some(
      (model) => (model.baseUrl ?? baseUrl) !== baseUrl,
    );
    return isServable(baseUrl) && !isMixed ? [[name, wiring.pathFor(baseUrl, name)]] : [];
  });

  return (proxy) => {
    if (SUBCOMMANDS.test(args[0] ?? "")) return { args, env: {} };
    const urls = paths.map(([name, path]) => [name, proxy + path]);
    const server = { url: proxy + MCP_PATH, exposure: "direct" };
    const extension = `export default function (pi) {
  for (const [name, baseUrl] of ${JSON.stringify(urls)}) pi.registerProvider(name, { baseUrl });
  pi.registerMcpServer?.("${MCP_NAME}", ${JSON.stringify(server)});
}
`;
    return { args: ["--extension", wiring.write("contextfold.js", extension), ...args], env: {} };
  };
};
