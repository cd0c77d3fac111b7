import {
  cpSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";

/** Files by name, with a further tree for each folder. */
export interface Tree {
  [name: string]: string | Tree;
}

/**
 * Makes `overlay` a folder that shows the added files and, through links, all else that `real` has. The result carries
 * over what a program has since written or deleted there, unless someone else has changed the real file meanwhile.
 */
export function createOverlay(real: string, overlay: string, added: Tree): () => void {
  mkdirSync(overlay);
  const names = statSync(real, { throwIfNoEntry: false }) ? readdirSync(real) : [];
  const folders: (() => void)[] = [];
  for (const name of names)
    if (!Object.hasOwn(added, name)) symlinkSync(join(real, name), join(overlay, name));
  for (const [name, content] of Object.entries(added)) {
    if (typeof content === "string") writeFileSync(join(overlay, name), content);
    else folders.push(createOverlay(join(real, name), join(overlay, name), content));
  }
  const [shown, original] = [versionsIn(overlay, readdirSync(overlay)), versionsIn(real, names)];

  return () => {
    for (const finish of folders) finish();
    for (const name of new Set([...shown.keys(), ...readdirSync(overlay)])) {
      const [from, to] = [join(overlay, name), join(real, name)];
      const version = versionOf(from);
      if (
        typeof added[name] === "object" ||
        version === shown.get(name) ||
        versionOf(to) !== original.get(name)
      )
        continue;
      if (version !== undefined) cpSync(from, to, { recursive: true });
      // A logout deletes a file. A folder is never deleted on the strength of a missing link.
      else if (lstatSync(to, { throwIfNoEntry: false })?.isFile()) rmSync(to);
    }
  };
}

function versionsIn(folder: string, names: readonly string[]): Map<string, number | undefined> {
  return new Map(names.map((name) => [name, versionOf(join(folder, name))]));
}

function versionOf(path: string): number | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats && stats.mtimeMs + stats.size;
}
