// Checks that core's folders import only from earlier ones, types included. The order is read from the table in
// docs/architecture.md, so that the page cannot drift from the code. An argument names another repository root.
import { globSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { ROOT } from "./packages.ts";

const root = process.argv[2] ?? ROOT;
const SOURCE = join(root, "packages/core/src");
/** This entry point re-exports `adapter/`, so it belongs there. */
const ADAPTER_ENTRY = "adapter.ts";

const page = readFileSync(join(root, "docs/architecture.md"), "utf8");
const order = [...page.matchAll(/^\| \d+ \| `([\w.]+)\/` \|/gm)].map(([, folder]) => folder);

function folderOf(file: string): string {
  if (file === ADAPTER_ENTRY) return "adapter";
  return file.includes(sep) ? file.slice(0, file.indexOf(sep)) : ".";
}

const files = globSync("**/*.ts", { cwd: SOURCE });
const folders = new Set(files.map(folderOf));
const faults = [
  ...[...folders]
    .filter((folder) => !order.includes(folder))
    .map((folder) => `${folder}/ is not in the table.`),
  ...order.filter((folder) => !folders.has(folder ?? "")).map((folder) => `${folder}/ does not exist.`),
];
for (const file of files) {
  const code = readFileSync(join(SOURCE, file), "utf8");
  for (const [, path = ""] of code.matchAll(/(?:from |import ?\(?)"(\.[^"]+)"/g)) {
    const target = relative(SOURCE, join(SOURCE, dirname(file), path));
    if (order.indexOf(folderOf(target)) > order.indexOf(folderOf(file)))
      faults.push(`${file} imports ${target}, which is in a later folder.`);
  }
}

for (const fault of faults) console.error(`Folder order in docs/architecture.md: ${fault}`);
if (faults.length > 0) process.exit(1);
console.log(`The ${folders.size} folders of core import one way.`);
