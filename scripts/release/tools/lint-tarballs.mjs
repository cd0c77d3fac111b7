// `publint --strict` and `attw --profile esm-only` on each tarball named, in one process, which is far quicker.
import { readFileSync } from "node:fs";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { publint } from "publint";
import { formatMessage } from "publint/utils";

// The packages are ESM alone, so these ways of resolving them are not supported.
const COMMONJS = ["node10", "node16-cjs"];

for (const file of process.argv.slice(2)) {
  const data = new Uint8Array(readFileSync(file));
  const { messages, pkg } = await publint({ pack: { tarball: data.buffer }, strict: true, level: "warning" });
  const faults = messages.map((message) => `publint: ${formatMessage(message, pkg)}`);

  if (pkg.exports["."]) {
    const { types, problems = [] } = await checkPackage(createPackageFromTarballData(data));
    if (!types) faults.push("attw: it has no types");
    for (const problem of problems.filter(({ resolutionKind }) => !COMMONJS.includes(resolutionKind))) {
      faults.push(`attw: ${JSON.stringify(problem)}`);
    }
  }
  for (const fault of faults) console.error(`${pkg.name}: ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
}
