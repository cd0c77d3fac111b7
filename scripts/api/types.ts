import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { entriesOf, type Package } from "../packages.ts";

/** The declarations of each entry point, with those that they reach, by the entry's path. */
export function describeTypes(packages: Package[]): Map<string, string> {
  const scratch = mkdtempSync(join(tmpdir(), "contextfold-api-"));
  try {
    const reports = packages.flatMap((each) => {
      const entries = entriesOf(each).map(({ path, types }) => ({ path, file: join(each.folder, types) }));
      return entries.map(({ path, file }) => ({ path, file, config: configure(each, file, scratch) }));
    });
    const [first] = reports;
    if (!first) throw new Error("No package has an entry point.");
    // One program for all, since reading the SDKs' types takes most of the time.
    const compilerState = CompilerState.create(first.config, {
      additionalEntryPoints: reports.map(({ file }) => file),
    });
    return new Map(reports.map(({ path, config }) => [path, extract(config, compilerState, scratch)]));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function configure({ folder }: Package, file: string, scratch: string): ExtractorConfig {
  const compilerOptions = {
    module: "nodenext",
    lib: ["esnext"],
    types: [],
    strict: true,
    skipLibCheck: true,
  };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, "package.json"),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: file,
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions, files: [file] } },
      apiReport: {
        enabled: true,
        includeForgottenExports: true,
        reportFileName: "report",
        reportFolder: scratch,
        reportTempFolder: scratch,
      },
    },
  });
}

function extract(config: ExtractorConfig, compilerState: CompilerState, scratch: string): string {
  const { succeeded } = Extractor.invoke(config, {
    compilerState,
    localBuild: true,
    messageCallback(message) {
      message.handled = message.logLevel !== "error";
    },
  });
  if (!succeeded) throw new Error(`Could not read the types of ${config.mainEntryPointFilePath}.`);
  const report = readFileSync(join(scratch, "report.api.md"), "utf8");
  // The tool's own comments tell what is documented, which is no part of the API.
  const code = report.slice(report.indexOf("```ts\n") + 6, report.lastIndexOf("```"));
  return code.replace(/^ *\/\/.*\n/gm, "").trim();
}
