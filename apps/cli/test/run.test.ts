import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { startOpenAI } from "@contextfold/emulators";
import { describe, expect, it } from "vitest";
import { prose } from "../../../tests/support/text.ts";
import { agentNamed } from "../src/launch/agents.ts";
import { Wiring } from "../src/launch/wiring.ts";
import { expectRefusal, run, scratch } from "./support.ts";

const node = (script) => ["--", process.execPath, "--input-type=module", "-e", script];

describe("run", () => {
  it("points a program at the proxy, keeps its base URL as the upstream, and says what it did", async () => {
    await using emulator = await startOpenAI({ window: 4000 });
    const messages = Array.from({ length: 41 }, (_, n) => ({
      role: n % 2 ? "assistant" : "user",
      content: prose(150, n),
    }));
    const path = scratch({ body: JSON.stringify({ model: "m", messages }) });
    const script = `import { readFileSync } from "node:fs";
      const { OPENAI_BASE_URL, BODY } = process.env;
      const { ok } = await fetch(OPENAI_BASE_URL + "/chat/completions", { method: "POST", body: readFileSync(BODY) });
      const guessed = await fetch(new URL("/v1/models", OPENAI_BASE_URL));
      process.exit(ok && guessed.status === 404 ? 7 : 1);`;
    const env = { OPENAI_BASE_URL: emulator.url, HOME: path("home"), BODY: path("body") };
    const { code, stdout, stderr } = await run(["run", "--window", "4k", ...node(script)], { env });
    expect({ code, stdout }).toEqual({ code: 7, stdout: "" });
    expect(stderr).toMatch(
      /^contextfold: 1 request, 1 compaction, \d+ summary calls?\. Sent about .* tokens in place of/,
    );
    expect(readdirSync(path("home/.local/state/contextfold"))).not.toEqual([]);
  });

  it("warns if no request came through, and reports a signal as a shell does", async () => {
    const { code, stderr } = await run(["run", ...node('process.kill(process.pid, "SIGTERM")')], {
      env: { HOME: scratch()("") },
    });
    expect([code, stderr]).toEqual([143, expect.stringContaining("no request came through")]);
  });

  it.each([
    [["run", "--", "no-such-program"], "cannot run no-such-program", 127],
    [["run", "--upstream", "localhost:1", "--", "x"], "--upstream must be a URL", 2],
    [["proxy", "--upstream", "ftp://a"], "upstream must be a URL", 2],
    [["proxy", "--port", "70000"], '--port is "70000"', 2],
    [["proxy", "--port", "1.5"], '"port"', 2],
    [["proxy", "--redis", "http://user:secret@a"], /--redis must be(?!.*secret)/, 2],
    [["proxy", "--store", "a", "--redis", "redis://a"], "cannot be used with", 2],
    [["proxy", "--base-url", "http://a"], "needs --summarizer", 2],
  ])("refuses %j", async (args, message, code) => {
    expectRefusal(await run(args, { env: { HOME: scratch()("") } }), message, code);
  });
});

describe("an agent", () => {
  function launch(name, { files = {}, args = [], env = {} }) {
    const [home, folder] = [scratch()(""), scratch()("")];
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(home, path)), { recursive: true });
      writeFileSync(join(home, path), text);
    }
    const wiring = new Wiring(undefined, folder);
    const launched = agentNamed(name)(
      { args, env: { HOME: home, ...env }, cwd: join(home, "project") },
      wiring,
    )("http://proxy");
    const written = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
    const all = JSON.stringify([
      launched,
      written.map(({ name }) => readFileSync(join(folder, name), "utf8")),
    ]);
    const reached = [...all.matchAll(/http:\/\/proxy\/([0-9a-f]{24})([\w/-]*)/g)];
    return { ...launched, home, urls: reached.map(([, mount, path]) => wiring.upstreams[mount] + path) };
  }
  const URL = "https://gateway.test/team/v1";
  const settings = JSON.stringify({ env: { ANTHROPIC_BASE_URL: URL } });

  it.each([
    ["python", { files: { "project/.env": `OPENAI_BASE_URL=${URL}` } }],
    ["claude", { env: { ANTHROPIC_BASE_URL: URL } }],
    [
      "claude",
      {
        files: { "project/.claude/settings.local.json": `\ufeff${settings}` },
        env: { ANTHROPIC_BASE_URL: "http://old.test" },
      },
    ],
    ["/bin/claude.exe", { args: [`--settings=${settings}`] }],
    [
      "codex",
      { files: { ".codex/config.toml": `model_provider = "a"\n[model_providers.a]\nbase_url = "${URL}"` } },
    ],
    ["codex", { args: ["exec", "-c", `openai_base_url=${URL}`] }],
    ["codex", { args: ["-p", "work"], files: { ".codex/work.config.toml": `openai_base_url = "${URL}"` } }],
    ["gemini", { files: { ".gemini/.env": `GOOGLE_GEMINI_BASE_URL="${URL}"` } }],
    [
      "opencode",
      {
        files: { "project/opencode.jsonc": '// Ours.\n{"provider":{"a":{"options":{"baseURL":"{env:A}"}}}}' },
        env: { A: URL },
      },
    ],
    ["pi", { files: { ".pi/agent/models.json": JSON.stringify({ providers: { a: { baseUrl: URL } } }) } }],
  ])("%s keeps its server: %j", (name, setting) => {
    expect(launch(name, setting).urls).toContain(URL);
  });

  it("any other program's Azure client is left alone", () => {
    expect(launch("python", { env: { AZURE_OPENAI_ENDPOINT: URL } }).env.OPENAI_BASE_URL).toBeUndefined();
  });

  it("pi's provider is left alone if a model has its own server", () => {
    const providers = { openai: { models: [{ baseUrl: URL }] } };
    const { urls } = launch("pi", { files: { ".pi/agent/models.json": JSON.stringify({ providers }) } });
    expect(urls.join()).toMatch(/^(?!.*openai).*anthropic/);
  });

  it("claude keeps the user's own --settings", () => {
    const { args } = launch("claude", {
      args: ["--settings", '{"model":"m","permissions":{"allow":["Bash"]}}', "Hello"],
    });
    expect(args.slice(2)).toEqual(["--settings", expect.any(String), "Hello"]);
    expect(JSON.parse(readFileSync(args[3], "utf8"))).toMatchObject({
      model: "m",
      permissions: { allow: ["Bash", "mcp__contextfold__recall"] },
    });
  });

  it("gemini sees the user's files and policies, and its own changes last, but none of ours", () => {
    const files = {
      ".gemini/settings.json": "{}",
      ".gemini/old-login.json": "",
      ".gemini/policies/deny.toml": "deny",
    };
    const { env, home, finish } = launch("gemini", { files, env: { GEMINI_API_KEY: "k" } });
    const [real, shown] = [home, env.GEMINI_CLI_HOME].map(
      (folder) => (path) => join(folder, ".gemini", path),
    );
    expect(lstatSync(shown("policies/deny.toml")).isFile()).toBe(true);
    writeFileSync(shown("login.json"), "new");
    writeFileSync(shown("policies/deny.toml"), "deny more");
    rmSync(shown("old-login.json"));
    finish();
    const kept = ["login.json", "policies", "policies/deny.toml", "settings.json", "tmp"];
    expect(readdirSync(real(""), { recursive: true }).sort()).toEqual(kept);
    expect(["settings.json", "policies/deny.toml"].map((path) => readFileSync(real(path), "utf8"))).toEqual([
      "{}",
      "deny more",
    ]);
  });
});
