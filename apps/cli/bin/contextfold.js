#!/usr/bin/env node
import { readFileSync } from "node:fs";

// Checked before the program loads, since an older Node would fail somewhere inside it.
const { engines } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
const oldest = engines.node.replace(">=", "");
if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) < 0) {
  console.error(`contextfold: needs Node ${oldest} or newer, and this is ${process.version}.`);
  process.exit(1);
}

const { main } = await import("../dist/main.js");
process.exitCode = await main(process.argv.slice(2), process);
// After Ctrl-C, an SDK may still be waiting to retry.
if (process.exitCode === 130) process.exit();
// After a proxy has closed, a summarizer with a key of its own may still be writing.
if (/^(?:run|proxy)$/.test(process.argv[2]))
  process.stdout.write("", () => process.stderr.write("", () => process.exit()));
