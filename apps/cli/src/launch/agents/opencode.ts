import { join } from "node:path";
import { asString, valueAt } from "@contextfold/core/adapter";
import { parse } from "jsonc-parser";
import { foldersDownTo, homeOf, merged, readSettings } from "../settings.ts";
import { type Agent, DEFAULT_URLS, isServable, MCP_NAME, MCP_PATH } from "../wiring.ts";

const FILES = ["opencode.json", "opencode.jsonc"];

/** Its inline configuration outranks its files. Every provider in those that has a base URL is redirected. */
export const opencode: Agent = (invocation, wiring) => {
  const { args, env, cwd } = invocation;
  const global = join(env.XDG_CONFIG_HOME || join(homeOf(invocation), ".config"), "opencode");
  const filesIn = (...folders: string[]): string[] =>
    folders.flatMap((folder) => FILES.map((name) => join(folder, name)));
  const project = foldersDownTo(cwd);
  const files = [
    join(global, "config.json"),
    ...filesIn(global),
    env.OPENCODE_CONFIG,
    ...filesIn(...project, ...project.map((folder) => join(folder, ".opencode"))),
    ...(env.OPENCODE_CONFIG_DIR ? filesIn(env.OPENCODE_CONFIG_DIR) : []),
  ];
  const inline = parse(env.OPENCODE_CONFIG_CONTENT ?? "");
  const { provider } = merged(...files.map((file) => readSettings(file)), inline);
  const paths = Object.entries(Object(provider)).flatMap(([name, settings]) => {
    const given = asString(valueAt(settings, "options", "baseURL"));
    const baseUrl = given?.replace(/\{env:(\w+)\}/g, (_, variable) => env[variable] ?? "");
    return isServable(baseUrl) ? [[name, wiring.pathFor(baseUrl, name)]] : [];
  });
  // An entry for a built-in provider would offer it even without a key, so those are redirected by their variables.
  const anthropic = wiring.pathFor(
    env.ANTHROPIC_BASE_URL || `${DEFAULT_URLS.anthropic}/v1`,
    "ANTHROPIC_BASE_URL",
  );
  const openai = wiring.pathFor(env.OPENAI_BASE_URL || DEFAULT_URLS.openai, "OPENAI_BASE_URL");

  return (proxy) => {
    const added = {
      provider: Object.fromEntries(
        paths.map(([name, path]) => [name, { options: { baseURL: proxy + path } }]),
      ),
      mcp: { [MCP_NAME]: { type: "remote", url: proxy + MCP_PATH, oauth: false } },
    };
    return {
      args,
      env: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify(merged(inline, added)),
        ANTHROPIC_BASE_URL: proxy + anthropic,
        OPENAI_BASE_URL: proxy + openai,
      },
    };
  };
};
