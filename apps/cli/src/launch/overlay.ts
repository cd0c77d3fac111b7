import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Files by name, with a further tree for each folder. */
export interface Tree {
  [name: string]: string | Tree;
}

/** Makes `overlay` a folder that shows all that `real` has, through links, and the added files. */
export function createOverlay(real: string, overlay: string, added: Tree): void {
  mkdirSync(overlay);
  for (const name of existsSync(real) ? readdirSync(real) : [])
    if (!Object.hasOwn(added, name)) symlinkSync(join(real, name), join(overlay, name));
  for (const [name, content] of Object.entries(added)) {
    if (typeof content === "string") writeFileSync(join(overlay, name), content);
    else createOverlay(join(real, name), join(overlay, name), content);
  }
}

/** Puts what a program has created in the overlay where it would have created it, so that nothing is lost. */
export function keepNewFiles(real: string, overlay: string, added: Tree): void {
  for (const entry of readdirSync(overlay, { withFileTypes: true })) {
    const [from, to] = [join(overlay, entry.name), join(real, entry.name)];
    const ours = Object.hasOwn(added, entry.name) ? added[entry.name] : undefined;
    if (typeof ours === "object") keepNewFiles(to, from, ours);
    else if (ours === undefined && !entry.isSymbolicLink()) cpSync(from, to, { recursive: true });
  }
}
