// Lays out the built packages as their users get them. Tarballs, releases and git installs all start here.
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { type Manifest, type Package, publicPackages, ROOT } from "../packages.ts";

/** Makes `target` an npm workspace with a folder for each public package. */
export function stage(target: string): Package[] {
  const packages = publicPackages();
  const staged = packages.map((source) => {
    const folder = join(target, source.id);
    const manifest = publishedManifest(source.manifest, packages);
    copyFiles(source, folder);
    writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    writeFileSync(join(folder, "README.md"), publishedReadme(source));
    return { id: source.id, folder, manifest };
  });
  const workspaces = packages.map(({ id }) => id);
  writeFileSync(join(target, "package.json"), JSON.stringify({ name: "staged", private: true, workspaces }));
  return staged;
}

function copyFiles({ folder, manifest }: Package, target: string): void {
  const filter = (path: string): boolean => basename(path) !== ".tsbuildinfo";
  for (const name of manifest.files.filter((name) => existsSync(join(folder, name)))) {
    cpSync(join(folder, name), join(target, name), { recursive: true, filter });
  }
  cpSync(join(ROOT, "LICENSE"), join(target, "LICENSE"));
}

/** Without what works only in this repository. Node refuses TypeScript in node_modules, so the source condition goes. */
function publishedManifest(
  { scripts, devDependencies, ...manifest }: Manifest,
  packages: Package[],
): Manifest {
  const versions = new Map(packages.map(({ manifest }) => [manifest.name, manifest.version]));
  return JSON.parse(JSON.stringify(manifest), (key, value) => {
    if (key === "@contextfold/source") return undefined;
    if (value !== "workspace:^") return value;
    if (!versions.has(key)) throw new Error(`${manifest.name} depends on ${key}, which is not published.`);
    return `^${versions.get(key)}`;
  });
}

/** A link to a file that stays behind in the repository becomes that file's path there. */
function publishedReadme({ folder, manifest }: Package): string {
  const readme = readFileSync(join(folder, "README.md"), "utf8");
  return readme.replace(/!?\[([^\]]*)\]\(([^)#\s]+)[^)]*\)/g, (link, text: string, target: string) => {
    const file = resolve(folder, target);
    const [top = ""] = relative(folder, file).split(sep);
    if (!existsSync(file) || manifest.files.includes(top)) return link;
    return `${text} (\`${relative(ROOT, file).replaceAll(sep, "/")}\` in the repository)`;
  });
}
