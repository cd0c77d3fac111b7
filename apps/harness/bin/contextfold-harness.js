#!/usr/bin/env node
import { main } from "../dist/cli/main.js";

const { argv, stdout, stderr, env } = process;
// A closed pipe must not cost the reports. A second signal ends the process at once.
for (const stream of [stdout, stderr]) stream.on("error", () => {});
const interrupt = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interrupt.abort());

process.exitCode = await main(argv.slice(2), { stdout, stderr, env, signal: interrupt.signal });
