// An empty project outside the checkout, as a user has one.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startAnthropic, startGemini, startOpenAI } from "../../../packages/emulators/src/index.ts";
import { publicPackages, ROOT, readManifest } from "../../packages.ts";
import { type Env, type Run, runIn } from "./run.ts";

export interface Consumer {
  folder: string;
  run: Run;
  install(specs: string[], env?: Env): Promise<void>;
  /** The name of every package in node_modules, at any depth. */
  installed(): string[];
}

/** Far less than the conversation takes. */
const WINDOW = 8_000;
const FIXTURES = join(import.meta.dirname, "fixtures");
const COMPILER_OPTIONS = {
  module: "nodenext",
  strict: true,
  noEmit: true,
  declaration: true,
  allowImportingTsExtensions: true,
};

export function createConsumer(folder: string): Consumer {
  const run = runIn(folder);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  cpSync(join(ROOT, "examples/conversation.json"), join(folder, "chat.json"));
  return {
    folder,
    run,
    async install(specs, env = {}) {
      await run("npm", ["install", "--no-audit", "--no-fund", ...specs], { env });
    },
    installed() {
      const { packages } = JSON.parse(readFileSync(join(folder, "package-lock.json"), "utf8"));
      return Object.keys(packages).flatMap((path) => /.*node_modules\/(.*)/.exec(path)?.[1] ?? []);
    },
  };
}

/** Third-party packages at the versions that this repository is tested with. */
export function pinned(...names: string[]): string[] {
  const manifests = [readManifest(ROOT), ...publicPackages().map(({ manifest }) => manifest)];
  return names.map((name) => {
    const version = manifests.map((manifest) => manifest.devDependencies?.[name]).find(Boolean);
    assert(version, `No package is developed with ${name}.`);
    return `${name}@${version}`;
  });
}

/** Type-checks some fixtures in the project, and runs them against the emulators. */
export async function runFixtures(
  consumer: Consumer,
  names: string[],
  prefix = "@contextfold/",
): Promise<void> {
  const files = names.map((name) => `${name}.ts`);
  // Only type-checked: a CommonJS project gets other declarations of these SDKs than we do.
  const commonJs = names.map((name) => `${name}.cts`).filter((file) => existsSync(join(FIXTURES, file)));
  for (const file of [...files, ...commonJs, "conversation.ts"]) {
    const code = readFileSync(join(FIXTURES, file), "utf8");
    writeFileSync(join(consumer.folder, file), code.replaceAll('"@contextfold/', `"${prefix}`));
  }
  // The SDKs' own declarations do not pass a check. The fixtures' expected errors show that ours resolve.
  const compilerOptions = { ...COMPILER_OPTIONS, types: ["node"], skipLibCheck: true };
  writeFileSync(
    join(consumer.folder, "tsconfig.json"),
    JSON.stringify({ compilerOptions, files: [...files, ...commonJs] }),
  );
  await consumer.run(join(ROOT, "node_modules/.bin/tsc"), []);

  const start = [startAnthropic, startOpenAI, startGemini];
  const servers = await Promise.all(start.map((startServer) => startServer({ window: WINDOW })));
  const [ANTHROPIC_URL, OPENAI_URL, GEMINI_URL] = servers.map(({ url }) => url);
  const env = { ANTHROPIC_URL, OPENAI_URL, GEMINI_URL, WINDOW: String(WINDOW) };
  try {
    for (const file of files) await consumer.run(process.execPath, [file], { env });
  } finally {
    await Promise.all(servers.map((server) => server.close()));
  }
}
