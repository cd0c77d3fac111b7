// Packs, installs and releases a copy of the working tree, all in a temporary folder: npm run check:release
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createConsumer } from "./consumer.ts";
import { copyRepository } from "./copy.ts";
import { installFromGit } from "./git-install.ts";
import { lintTarballs } from "./lint.ts";
import { rehearse } from "./rehearsal.ts";
import { runIn } from "./run.ts";
import { type Adapter, installAdapter, installBins, SDKS } from "./tarball-installs.ts";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "contextfold-release-")));
const [copy, tarballs] = [join(scratch, "repository"), join(scratch, "tarballs")];
const consumer = (name: string) => createConsumer(join(scratch, name));

async function step(name: string, work: () => Promise<unknown>): Promise<boolean> {
  const start = performance.now();
  try {
    await work();
    console.log(`ok    ${name} (${Math.round((performance.now() - start) / 1000)} s)`);
    return true;
  } catch (error) {
    console.log(`FAIL  ${name}\n${error instanceof Error ? error.message : error}\n`);
    process.exitCode = 1;
    return false;
  }
}

async function fromTarballs(): Promise<void> {
  for (const adapter of Object.keys(SDKS) as Adapter[]) {
    await step(`core and ${adapter} from tarballs`, () =>
      installAdapter(consumer(adapter), tarballs, adapter),
    );
  }
  await step("the CLI and the harness from tarballs", () => installBins(consumer("bins"), tarballs));
}

async function packAndRelease(): Promise<void> {
  if (!(await step("npm run pack", () => runIn(copy)("npm", ["run", "pack", "--", tarballs])))) return;
  await Promise.all([
    fromTarballs(),
    step("publint and attw", () => lintTarballs(tarballs, join(scratch, "unpacked"))),
    step("a release to a local registry", () => rehearse(copy, scratch)),
  ]);
}

await copyRepository(copy);
await Promise.all([
  packAndRelease(),
  step("npm install git+file", () => installFromGit(consumer("git"), copy)),
]);

if (process.exitCode) console.log(`The projects are kept in ${scratch}`);
else rmSync(scratch, { recursive: true, force: true });
