// Compares the API of the built packages with the snapshots in api/. With --update, rewrites those.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { entriesOf, type Package, publicPackages, ROOT } from "../packages.ts";
import { describeCommands } from "./commands.ts";
import { describeTypes } from "./types.ts";

const SNAPSHOTS = join(ROOT, "api");
const NOTICE = "<!-- Written by `npm run api:update`. Declarations without `export` cannot be imported. -->";

const packages = publicPackages();
const types = describeTypes(packages);

async function snapshotOf(each: Package): Promise<string> {
  const section = (title: string, language: string, code = ""): string =>
    `## \`${title}\`\n\n\`\`\`${language}\n${code}\n\`\`\`\n`;
  const entries = entriesOf(each).map(({ path }) => section(`@contextfold/${path}`, "ts", types.get(path)));
  const bins = Object.entries(each.manifest.bin ?? {}).map(async ([name, file]) =>
    section(name, "text", await describeCommands(join(each.folder, file))),
  );
  return [`${NOTICE}\n`, ...entries, ...(await Promise.all(bins))].join("\n");
}

const snapshots = await Promise.all(
  packages.map(async (each) => ({ ...each, text: await snapshotOf(each) })),
);

function writeTo(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const { id, text } of snapshots) writeFileSync(join(folder, `${id}.md`), text);
}

if (process.argv.includes("--update")) {
  writeTo(SNAPSHOTS);
} else {
  const current = mkdtempSync(join(tmpdir(), "contextfold-api-"));
  writeTo(current);
  const { status } = spawnSync("git", ["--no-pager", "diff", "--no-index", SNAPSHOTS, current], {
    stdio: "inherit",
  });
  rmSync(current, { recursive: true });
  if (status !== 0) {
    console.error(
      "The public API differs from api/. If that is meant, run `npm run api:update` and add a changeset.",
    );
    process.exit(1);
  }
  console.log(`The API of ${packages.length} packages matches api/.`);
}
