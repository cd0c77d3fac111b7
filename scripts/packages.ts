// The packages that are published. The build for a git install loads this file on Node 20 too.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const ROOT = dirname(import.meta.dirname);

export interface Entry {
  types: string;
  default: string;
}

export interface Manifest {
  name: string;
  version: string;
  private?: boolean;
  files: string[];
  bin?: Record<string, string>;
  exports: Record<string, string | Entry>;
  dependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  scripts?: Record<string, string>;
}

export interface Package {
  /** The name without its scope. */
  id: string;
  folder: string;
  manifest: Manifest;
}

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

export function publicPackages(root: string = ROOT): Package[] {
  return ["packages", "apps"]
    .flatMap((group) => readdirSync(join(root, group)).map((id) => ({ id, folder: join(root, group, id) })))
    .filter(({ folder }) => existsSync(join(folder, "package.json")))
    .map((place) => ({ ...place, manifest: readManifest(place.folder) }))
    .filter(({ manifest }) => !manifest.private);
}

/** What can be imported from a package, by its path without the scope, as `core/adapter`. */
export function entriesOf({ id, manifest }: Package): (Entry & { path: string })[] {
  return Object.entries(manifest.exports).flatMap(([subpath, entry]) =>
    typeof entry === "string" ? [] : { ...entry, path: id + subpath.slice(1) },
  );
}

/** The ids of the packages of ours that this one names as dependencies or peers. */
export function siblingsOf({ manifest }: Package): string[] {
  return idsIn({ ...manifest.dependencies, ...manifest.peerDependencies });
}

/** These ids, and those of every package of ours that they cannot be installed without. */
export function withSiblings(ids: string[], packages: Package[]): string[] {
  const needed = new Set(ids);
  for (const id of needed) {
    const { dependencies } = packages.find((each) => each.id === id)?.manifest ?? {};
    for (const sibling of idsIn(dependencies)) needed.add(sibling);
  }
  return [...needed].sort();
}

function idsIn(ranges: Record<string, string> = {}): string[] {
  return Object.keys(ranges).flatMap((name) => /^@contextfold\/(.*)/.exec(name)?.[1] ?? []);
}
