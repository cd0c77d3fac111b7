import assert from "node:assert/strict";
import { existsSync, globSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { publicPackages } from "../../packages.ts";
import { runIn, TOOLS } from "./run.ts";

export async function lintTarballs(tarballs: string, scratch: string): Promise<void> {
  const files = publicPackages().map(({ id }) => `${id}.tgz`);
  const run = runIn(tarballs);
  await run(process.execPath, [join(TOOLS, "lint-tarballs.mjs"), ...files]);
  for (const file of files) {
    const folder = join(scratch, file);
    mkdirSync(folder, { recursive: true });
    await run("tar", ["-xzf", file, "-C", folder, "--strip-components=1"]);
    const missing = expectedFiles(folder).filter((name) => !existsSync(join(folder, name)));
    assert(missing.length === 0, `${file} lacks ${missing.join(", ")}.`);
  }
}

/** What neither tool looks for: the papers, the README's links and the sources that the maps name. */
function expectedFiles(folder: string): string[] {
  const read = (file: string): string => readFileSync(join(folder, file), "utf8");
  const prose = read("README.md").replace(/```.*?```|`[^`]*`/gs, "");
  const links = [...prose.matchAll(/\]\((?!\w+:)([^)#]+)/g)].map(([, target = ""]) => target);
  const sources = globSync("dist/**/*.map", { cwd: folder }).flatMap((map) => {
    const { sources }: { sources: string[] } = JSON.parse(read(map));
    return sources.map((source) => join(dirname(map), source));
  });
  return ["LICENSE", ...links, ...sources];
}
