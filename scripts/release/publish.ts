// Publishes the versions that npm's configured registry lacks, and tags them: npm run release
import { execFileSync } from "node:child_process";
import { cpSync, globSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../packages.ts";
import { stage } from "./stage.ts";

if (globSync("*.md", { cwd: join(ROOT, ".changeset") }).some((name) => name !== "README.md")) {
  console.error(
    "Nothing was published, since changesets are pending. Run `npm run changeset -- version` first.",
  );
  process.exit(1);
}

const scratch = mkdtempSync(join(tmpdir(), "contextfold-publish-"));
try {
  stage(scratch);
  // Changesets knows an npm workspace by this file. Without it, it finds nothing to publish and succeeds.
  writeFileSync(join(scratch, "package-lock.json"), "{}");
  cpSync(join(ROOT, ".changeset"), join(scratch, ".changeset"), { recursive: true });
  execFileSync("changeset", ["publish", "--no-git-tag"], { cwd: scratch, stdio: "inherit" });
  execFileSync("changeset", ["git-tag"], { cwd: ROOT, stdio: "inherit" });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
