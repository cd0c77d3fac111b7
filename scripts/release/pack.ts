// Packs every public package into a folder, and prints the command that installs each: npm run pack -- FOLDER
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { withSiblings } from "../packages.ts";
import { stage } from "./stage.ts";

const [folder = "tarballs", ...rest] = process.argv.slice(2);
if (folder.startsWith("-") || rest.length > 0) {
  console.error("Usage: npm run pack -- [FOLDER]");
  process.exit(2);
}
const destination = resolve(folder);
mkdirSync(destination, { recursive: true });

const scratch = mkdtempSync(join(tmpdir(), "contextfold-pack-"));
try {
  const packages = stage(scratch);
  execFileSync("npm", ["pack", "--workspaces", "--loglevel=error"], { cwd: scratch });
  console.log(`Packed into ${destination}. A package installs with those of ours that it needs:\n`);
  for (const { id, manifest } of packages) {
    // No version in the name, so that an install command stays the same.
    copyFileSync(join(scratch, `contextfold-${id}-${manifest.version}.tgz`), join(destination, `${id}.tgz`));
    const needed = withSiblings([id], packages);
    const names = needed.length > 1 ? `{${needed}}` : id;
    console.log(`${id.padEnd(12)} npm install ${join(destination, names)}.tgz`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
