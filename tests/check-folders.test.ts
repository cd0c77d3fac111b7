import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";

const SCRIPT = join(import.meta.dirname, "../scripts/check-folders.ts");

/** Runs the check on a repository with this table of folders and these sources of core. */
function check(order: string[], sources: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), "contextfold-folders-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  write(
    "docs/architecture.md",
    order.map((folder, row) => `| ${row + 1} | \`${folder}/\` | Code |`).join("\n"),
  );
  for (const [path, code] of Object.entries(sources)) write(`packages/core/src/${path}`, code);

  const { status, stderr } = spawnSync(process.execPath, [SCRIPT, root], { encoding: "utf8" });
  const faults =
    stderr.replaceAll("\\", "/").match(/(?<=^Folder order in docs\/architecture\.md: ).*/gm) ?? [];
  return { status, faults: faults.toSorted() };
}

describe("the check of core's folders", () => {
  it("passes imports from the same folder and from earlier ones", () => {
    const sources = {
      "util/a.ts": 'import { b } from "./b.ts";',
      "plan/a.ts": 'import { a } from "../util/a.ts";',
      "index.ts": 'export { a } from "./plan/a.ts";',
      "adapter/a.ts": 'import { a } from "../index.ts";',
      "adapter.ts": 'export { a } from "./adapter/a.ts";',
    };
    expect(check(["util", "plan", ".", "adapter"], sources)).toEqual({ status: 0, faults: [] });
  });

  it("fails on every kind of import from a later folder", () => {
    const sources = {
      "util/dynamic.ts": 'await import("../plan/a.ts");',
      "util/effect.ts": 'import "../plan/a.ts";',
      "util/export.ts": 'export * from "../plan/a.ts";',
      "util/nested/value.ts": 'import {\n  a,\n} from "../../plan/a.ts";',
      "util/type.ts": 'import type { A } from "../plan/a.ts";',
    };
    expect(check(["util", "plan"], { ...sources, "plan/a.ts": "" })).toEqual({
      status: 1,
      faults: Object.keys(sources).map((file) => `${file} imports plan/a.ts, which is in a later folder.`),
    });
  });

  it("fails if the table and the folders differ", () => {
    expect(check(["util", "old"], { "util/a.ts": "", "new/a.ts": "" })).toEqual({
      status: 1,
      faults: ["new/ is not in the table.", "old/ does not exist."],
    });
  });
});
