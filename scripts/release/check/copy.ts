import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../packages.ts";
import { runIn } from "./run.ts";

/** Keeps the user's hooks and signing keys out of throwaway commits and tags. */
export const GIT_ENV = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_AUTHOR_NAME: "check",
  GIT_AUTHOR_EMAIL: "check@localhost",
  GIT_COMMITTER_NAME: "check",
  GIT_COMMITTER_EMAIL: "check@localhost",
};

/** Commits the working tree, as it is now, to a new repository. It needs none of the checkout's history. */
export async function copyRepository(target: string): Promise<void> {
  const { stdout } = await runIn(ROOT)("git", [
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  ]);
  for (const file of stdout.split("\0").filter((file) => file && existsSync(join(ROOT, file)))) {
    cpSync(join(ROOT, file), join(target, file));
  }
  const run = runIn(target, GIT_ENV);
  await run("git", ["init", "--initial-branch=main"]);
  await run("git", ["add", "--all"]);
  await run("git", ["commit", "--message=Copy the working tree"]);
}
