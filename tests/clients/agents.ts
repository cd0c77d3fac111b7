// How each agent is set up to talk to an emulator at `url`, as a user would have it before trying contextfold.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { startAnthropic, startGemini, startOpenAI } from "@contextfold/emulators";

const MODULES = join(import.meta.dirname, "node_modules");
const KEY = "dummy-key";

/** Install scripts are not run, so a native program is taken from the package that holds it. */
const beside = (name, path) => join(realpathSync(join(MODULES, name)), "..", path);
const PLATFORM = `linux-${process.arch}`;

const openaiCompatible = { start: startOpenAI, rules: "AGENTS.md" };

export const AGENTS = {
  claude: {
    logs: ".claude/projects/*/*.jsonl",
    start: startAnthropic,
    rules: "CLAUDE.md",
    program: () => beside("@anthropic-ai/claude-code", `claude-code-${PLATFORM}/claude`),
    // A settings file outranks the environment, so this is the harder case.
    files: (url) => ({ ".claude/settings.json": { env: { ANTHROPIC_BASE_URL: url } } }),
    env: () => ({
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_TELEMETRY: "1",
      DISABLE_ERROR_REPORTING: "1",
      DISABLE_AUTOUPDATER: "1",
    }),
    args: (task, resumes) => ["-p", task, "--model", "claude-sonnet-5-5", ...(resumes ? ["--continue"] : [])],
    read: (path) => ({ name: "Read", input: { file_path: path } }),
    readsNestedRules: true,
  },
  codex: {
    logs: ".codex/sessions/**/rollout-*.jsonl",
    ...openaiCompatible,
    program: () => join(MODULES, ".bin/codex"),
    files: (url) => ({
      ".codex/config.toml": `model = "gpt-5.5"
openai_base_url = "${url}"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
otel = { exporter = "none", metrics_exporter = "none" }
[features]
plugins = false
remote_plugin = false
apps = false
api_key_model_discovery = false
daemon_auto_start = false
daemon_updates = false
`,
    }),
    env: () => ({ CODEX_API_KEY: KEY }),
    args: (task, resumes) => [
      "exec",
      "--sandbox",
      "read-only",
      ...(resumes ? ["resume", "--last"] : []),
      task,
    ],
    read: (path) =>
      path.endsWith(".png")
        ? { name: "view_image", input: { path } }
        : { name: "exec_command", input: { cmd: `cat ${path}`, login: false } },
  },
  gemini: {
    logs: ".gemini/tmp/*/chats/session-*.jsonl",
    start: startGemini,
    rules: "GEMINI.md",
    program: () => join(MODULES, ".bin/gemini"),
    files: () => ({
      ".gemini/settings.json": {
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        tools: { useRipgrep: false },
        // Its check for loops sends a broken history, with or without a proxy.
        model: { disableLoopDetection: true },
      },
    }),
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY, GEMINI_CLI_TRUST_WORKSPACE: "true" }),
    args: (task, resumes) => [
      "-m",
      "gemini-3.8-flash",
      "-p",
      task,
      ...(resumes ? ["--resume", "latest"] : []),
    ],
    read: (path) => ({ name: "read_file", input: { file_path: path } }),
    readsNestedRules: true,
  },
  opencode: {
    ...openaiCompatible,
    program: () => beside("opencode-ai", `opencode-${PLATFORM}/bin/opencode`),
    files: (url) => ({
      ".config/opencode/opencode.json": {
        autoupdate: false,
        share: "disabled",
        model: "local/local-model",
        enabled_providers: ["local"],
        provider: {
          local: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: url, apiKey: KEY },
            models: {
              "local-model": {
                limit: { context: 200_000, output: 4000 },
                modalities: { input: ["text", "image"], output: ["text"] },
              },
            },
          },
        },
      },
    }),
    env: () => ({
      ...Object.fromEntries(
        "AUTOUPDATE MODELS_FETCH DEFAULT_PLUGINS LSP_DOWNLOAD CLAUDE_CODE EXTERNAL_SKILLS"
          .split(" ")
          .map((name) => [`OPENCODE_DISABLE_${name}`, "1"]),
      ),
      OPENCODE_PURE: "1",
      npm_config_offline: "true",
    }),
    args: (task, resumes) => ["run", task, ...(resumes ? ["--continue"] : [])],
    read: (path) => ({ name: "read", input: { filePath: path } }),
    readsNestedRules: true,
  },
  pi: {
    logs: ".pi/agent/sessions/*/*.jsonl",
    ...openaiCompatible,
    program: () => join(MODULES, ".bin/pi"),
    files: (url) => ({
      ".pi/agent/models.json": {
        providers: {
          local: {
            baseUrl: url,
            api: "openai-completions",
            apiKey: KEY,
            models: [
              { id: "local-model", input: ["text", "image"], contextWindow: 200_000, maxTokens: 4000 },
            ],
          },
        },
      },
    }),
    env: () => ({ PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1", PI_TELEMETRY: "0" }),
    args: (task, resumes) => [
      "--provider",
      "local",
      "--model",
      "local-model",
      "-p",
      task,
      ...(resumes ? ["--continue"] : []),
    ],
    read: (path) => ({ name: "read", input: { path } }),
  },
};
