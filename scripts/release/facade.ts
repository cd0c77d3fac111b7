// Fills the root's dist with every public package. npm can install only the root of a git repository,
// so there `contextfold/core` stands for `@contextfold/core`. This runs on Node 20 too.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { entriesOf, ROOT } from "../packages.ts";
import { stage } from "./stage.ts";

const OUR_IMPORT = /(?<=^(?:import|export|\}).* from |^import |\bimport\()"@contextfold\/([^"]+)"/gm;

const target = join(ROOT, "dist");
rmSync(target, { recursive: true, force: true });
const packages = stage(target);

const entryFiles = new Map(
  packages.flatMap((each) => entriesOf(each).map((entry) => [entry.path, join(each.folder, entry.default)])),
);

/** Points imports of our packages at their files, so that there is one copy of each. */
function link(file: string): void {
  const linked = readFileSync(file, "utf8").replace(OUR_IMPORT, (specifier, path: string) => {
    const entry = entryFiles.get(path);
    if (!entry) throw new Error(`${file} imports ${specifier}, which no public package exports.`);
    return JSON.stringify(`./${relative(dirname(file), entry).replaceAll(sep, "/")}`.replace("./../", "../"));
  });
  writeFileSync(file, linked);
}

for (const name of readdirSync(target, { recursive: true, encoding: "utf8" })) {
  if (/\.(js|d\.ts)$/.test(name)) link(join(target, name));
}
