// Writes a library's JavaScript as one file for each entry; tsc writes only its declarations.
// Node takes about half a millisecond to load a module, and core alone has nearly a hundred.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";

const PACKAGES = join(import.meta.dirname, "../packages");

interface Manifest {
  exports: Record<string, { "@contextfold/source": string }>;
}

async function bundle(folder: string): Promise<void> {
  const { exports }: Manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const { build } = await import("rolldown");
  await build({
    cwd: folder,
    input: Object.values(exports).map((entry) => entry["@contextfold/source"]),
    platform: "node",
    external: (id) => !id.startsWith(".") && !isAbsolute(id),
    output: {
      dir: join(folder, "dist"),
      chunkFileNames: "[name].js",
      comments: false,
      sourcemap: true,
      sourcemapExcludeSources: true,
    },
  });
}

/** tsc notes each build that it makes. */
function isStale(folder: string): boolean {
  const changedAt = (file: string): number =>
    statSync(join(folder, "dist", file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return changedAt("index.js") <= changedAt(".tsbuildinfo");
}

const named = process.argv.slice(2).map((folder) => resolve(folder));
const all = readdirSync(PACKAGES).map((name) => join(PACKAGES, name));
const folders =
  named.length > 0
    ? named
    : all.filter((folder) => existsSync(join(folder, "package.json")) && isStale(folder));
for (const folder of folders) await bundle(folder);
