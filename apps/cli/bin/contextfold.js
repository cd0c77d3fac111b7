#!/usr/bin/env node
import { main } from "../dist/main.js";

process.exitCode = await main(process.argv.slice(2), process);
// After Ctrl-C, an SDK may still be waiting to retry.
if (process.exitCode === 130) process.exit();
