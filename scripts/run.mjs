// Runs a README command on a fresh clone. Plain JavaScript without dependencies, because it starts
// before anything is installed and on a Node that may be too old for the rest of the project.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const callerDirectory = process.env.INIT_CWD ?? process.cwd();

// Set-up must neither read the command's input nor write into its output.
const SETUP = { stdio: ["ignore", 2, 2] };

// Tests run on the sources, and the one file that needs the build asks for it.
const WITHOUT_BUILD = ["test", "test:slow", "format", "changeset"];

const commands = {
  start: (args) =>
    run("node", [join(root, "apps/cli/bin/contextfold.js"), ...args], { cwd: callerDirectory }),
  test: (args) => run("vitest", ["run", "--project=quick*", ...args]),
  "test:slow": (args) => {
    installApart("tests/mastra");
    run("vitest", ["run", "--project=slow", ...args]);
  },
  "test:clients": (args) => {
    // With `--small`, only the two smallest agents are installed and run.
    const isSmall = args.includes("--small");
    installApart("tests/clients", ...(isSmall ? ["--prod"] : []));
    installPython("python-clients", "tests/clients/python/requirements.txt");
    const filter = isSmall ? ["--testNamePattern=^(pi|codex|python) "] : [];
    run("vitest", ["run", "--project=clients", ...filter, ...args.filter((arg) => arg !== "--small")]);
  },
  // The build is made before the command runs, so nothing is left to do.
  build: () => {},
  conformance: (args) =>
    run("node", [join(root, "apps/harness/bin/contextfold-harness.js"), ...args], { cwd: callerDirectory }),
  bench: (args) => run("node", [join(root, "apps/bench/src/main.ts"), ...args], { cwd: callerDirectory }),
  example: ([name, ...args]) => {
    const names = readdirSync(join(root, "examples")).flatMap((file) => /^(.*)\.ts$/.exec(file)?.[1] ?? []);
    if (!names.includes(name)) fail(`Usage: npm run example -- ${names.join("|")} [--live] [--model NAME]`);
    run("node", [`examples/${name}.ts`, ...args]);
  },
  check: () => {
    run("biome", ["ci", "--error-on-warnings"]);
    run("tsc", ["-p", "tsconfig.json"]);
    run("node", ["scripts/check-manifests.ts"]);
    run("node", ["scripts/check-folders.ts"]);
    run("node", ["scripts/generate-catalogue.ts", "--check"]);
    run("node", ["scripts/api/main.ts"]);
    installApart("tests/mastra");
    run("node", ["scripts/check-docs.ts"]);
  },
  "check:release": (args) => {
    installApart("scripts/release/tools");
    run("node", ["scripts/release/check/main.ts", ...args]);
  },
  format: () => run("biome", ["check", "--write"]),
  changeset: (args) => run("changeset", args),
  "api:update": () => run("node", ["scripts/api/main.ts", "--update"]),
  pack: (args) => run("node", [join(root, "scripts/release/pack.ts"), ...args], { cwd: callerDirectory }),
  release: () => run("node", ["scripts/release/publish.ts"]),
};

function fail(message) {
  console.error(message);
  process.exit(1);
}

function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options });
  if (error) fail(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** The folder of a Node that runs TypeScript files, fetched into .tools when this one is too old. */
function findNode() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major >= 24 || (major === 22 && minor >= 18)) return dirname(process.execPath);

  const prefix = join(root, ".tools/node24");
  if (!existsSync(join(prefix, "bin/node"))) {
    if (spawnSync("micromamba", ["--version"]).error) {
      fail(
        `contextfold needs Node 22.18+ or 24+, and this is ${process.version}. ` +
          "Install a newer Node, or install micromamba and this command will fetch one into .tools.",
      );
    }
    console.error("Fetching Node 24 into .tools");
    run(
      "micromamba",
      ["create", "-yq", "-p", prefix, "--override-channels", "-c", "conda-forge", "nodejs=24"],
      SETUP,
    );
  }
  return join(prefix, "bin");
}

function pnpm(args, cwd) {
  const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  run("npx", ["--yes", "--loglevel=error", packageManager, ...args], { ...SETUP, cwd });
}

/** Large tools that few commands need have a lockfile of their own. */
function installApart(folder, ...options) {
  pnpm(["install", "--frozen-lockfile", "--loglevel=error", ...options], join(root, folder));
}

function installPython(name, requirements) {
  const folder = join(root, ".tools", name);
  if (!existsSync(join(folder, "bin/pip"))) run("python3", ["-m", "venv", folder], SETUP);
  run(
    join(folder, "bin/pip"),
    ["install", "--quiet", "--disable-pip-version-check", "-r", requirements],
    SETUP,
  );
}

function install() {
  const stamp = join(root, "node_modules/.installed-lockfile");
  const lockfile = createHash("sha256")
    .update(readFileSync(join(root, "pnpm-lock.yaml")))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lockfile) return;

  pnpm(["install", "--frozen-lockfile"], root);
  writeFileSync(stamp, lockfile);
}

/** tsc leaves the output of a deleted source behind, and that must not be shipped. */
function removeBuilds() {
  for (const group of ["packages", "apps"]) {
    const folders = readdirSync(join(root, group), { withFileTypes: true }).filter((entry) =>
      entry.isDirectory(),
    );
    for (const { name } of folders) rmSync(join(root, group, name, "dist"), { recursive: true, force: true });
  }
}

const [name, ...args] = process.argv.slice(2);
if (!Object.hasOwn(commands, name)) fail(`Usage: run.mjs ${Object.keys(commands).join("|")} [arguments]`);

process.env.PATH = [findNode(), join(root, "node_modules/.bin"), process.env.PATH].join(delimiter);
install();
if (name === "pack" || name === "release") removeBuilds();
if (!WITHOUT_BUILD.includes(name)) {
  run("tsc", ["-b", "tsconfig.build.json"], SETUP);
  run("node", ["scripts/bundle.ts"], SETUP);
}
// pnpm passes on the separator that npm consumes.
commands[name](args[0] === "--" ? args.slice(1) : args);
