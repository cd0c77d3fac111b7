#!/usr/bin/env node
import { readFileSync } from "node:fs";

// Checked before the program loads, since an older Node would fail somewhere inside it.
const { engines } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
const oldest = engines.node.replace(">=", "");
if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) < 0) {
  console.error(`contextfold-harness: needs Node ${oldest} or newer, and this is ${process.version}.`);
  process.exit(1);
}

// An install from git brings no SDK.
const { main } = await import("../dist/cli/main.js").catch((error) => {
  if (
    error.code !== "ERR_MODULE_NOT_FOUND" ||
    !/'(@anthropic-ai\/sdk|openai|@google\/genai)'/.test(error.message)
  )
    throw error;
  console.error(
    "contextfold-harness: needs the SDKs. Run: npm install @anthropic-ai/sdk openai @google/genai",
  );
  process.exit(1);
});
const { argv, stdout, stderr, env } = process;
// A closed pipe must not cost the reports. A second signal ends the process at once.
for (const stream of [stdout, stderr]) stream.on("error", () => {});
const interrupt = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interrupt.abort());

process.exitCode = await main(argv.slice(2), { stdout, stderr, env, signal: interrupt.signal });
