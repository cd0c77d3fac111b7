// Checks which way the packages depend on each other. biome.json holds each file's imports to its manifest.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Package, publicPackages, ROOT, readManifest, siblingsOf } from "./packages.ts";

const SDK_OF: Record<string, string> = {
  anthropic: "@anthropic-ai/sdk",
  openai: "openai",
  google: "@google/genai",
  lmstudio: "@lmstudio/sdk",
  "ai-sdk": "ai",
};

const packages = publicPackages();
const isApp = ({ folder }: Package): boolean => folder.startsWith(join(ROOT, "apps"));
const servesAll = (each: Package): boolean => isApp(each) || each.id === "proxy";
const libraries = packages.filter((each) => !isApp(each)).map(({ id }) => id);

/** Apps use libraries, the proxy uses adapters, and adapters and stores use core alone, so nothing can circle. */
function allowedSiblings(each: Package): string[] {
  if (isApp(each)) return libraries;
  if (each.id === "proxy") return ["core", ...Object.keys(SDK_OF)];
  return each.id === "core" || each.id === "emulators" ? [] : ["core"];
}

function* faultsOf(each: Package): Generator<string> {
  for (const id of siblingsOf(each)) {
    if (!allowedSiblings(each).includes(id)) yield `must not depend on @contextfold/${id}`;
  }
  const root = readManifest(ROOT);
  for (const kind of ["dependencies", "peerDependencies"] as const) {
    for (const [name, range] of Object.entries(each.manifest[kind] ?? {})) {
      if (name.startsWith("@contextfold/")) continue;
      const isOthersSdk =
        !servesAll(each) && Object.values(SDK_OF).includes(name) && name !== SDK_OF[each.id];
      if (each.id === "core" || isOthersSdk) yield `must not depend on ${name}`;
      // A git install has the root's dependencies alone.
      else if (root[kind]?.[name] !== range) yield `needs "${name}": "${range}" in the root's ${kind} too`;
    }
  }
  yield* sourceFaults(each);
}

const TYPE_IMPORT = /^(?:import|export) type [^;]*? from "((?:@[\w-]+\/)?[\w-]+)["/]/gm;

/** What biome lets through: types from a devDependency, and `getBuiltinModule`. */
function* sourceFaults({ id, folder, manifest }: Package): Generator<string> {
  const declared = { ...manifest.dependencies, ...manifest.peerDependencies };
  for (const file of globSync("src/**/*.ts", { cwd: folder })) {
    const code = readFileSync(join(folder, file), "utf8");
    for (const [, name = ""] of code.matchAll(TYPE_IMPORT)) {
      if (!(name in declared)) yield `imports types from ${name}, which is no dependency or peer (${file})`;
    }
    if (id === "core" && /getBuiltinModule\((?!"node:crypto"\))/.test(code)) {
      yield `must load only node:crypto (${file})`;
    }
  }
}

const faults = packages.flatMap((each) =>
  [...faultsOf(each)].map((fault) => `${each.manifest.name} ${fault}.`),
);
for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exit(1);
console.log(`The dependencies of ${packages.length} packages run one way.`);
