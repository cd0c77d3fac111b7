// Type-checks and runs the `ts` blocks of the README and the docs, and runs their `sh` blocks.
import { execFile } from "node:child_process";
import { once } from "node:events";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";

const run = promisify(execFile);
const pages = ["README.md", ...readdirSync("docs").map((page) => join("docs", page))];

function blocksIn(page: string, language: string): string[] {
  const blocks = readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, "gms"));
  return [...blocks].map(([, code = ""]) => code);
}

// Examples that call an SDK talk to this, never to a provider.
const standIn = createServer((_request, response) => {
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify({ content: [{ type: "text", text: "Done." }], usage: { input_tokens: 20 } }));
}).listen(0, "127.0.0.1");
await once(standIn, "listening");

// Inside the examples package, so that the blocks find the packages and the SDKs.
const sources = "examples/from-docs";
const scratch = mkdtempSync(join(tmpdir(), "contextfold-docs-"));
const env = {
  PATH: scratch + delimiter + process.env.PATH,
  TMPDIR: scratch,
  ANTHROPIC_API_KEY: "example",
  ANTHROPIC_BASE_URL: `http://127.0.0.1:${(standIn.address() as AddressInfo).port}`,
};

try {
  mkdirSync(sources, { recursive: true });
  symlinkSync(resolve("apps/cli/bin/contextfold.js"), join(scratch, "contextfold"));
  for (const page of pages) {
    const scripts = blocksIn(page, "ts");
    const commands = blocksIn(page, "sh");
    for (const [index, code] of scripts.entries()) {
      const file = join(sources, `${basename(page, ".md")}-${index}.ts`);
      writeFileSync(file, code);
      await run("node", [file], { env });
    }
    for (const code of commands) await run("bash", ["-euo", "pipefail", "-c", code], { env });
    console.log(`${page}: ran ${scripts.length + commands.length} example(s)`);
  }
  await run("tsc", ["-p", "examples"]);
} finally {
  standIn.close();
  for (const folder of [sources, scratch]) rmSync(folder, { recursive: true, force: true });
}
