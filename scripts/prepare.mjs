// Builds what `npm install git+URL` installs. Plain JavaScript, because npm runs it on whatever Node it has.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

// A developer's pnpm install runs this too, and has no use for it.
if (existsSync("node_modules/.pnpm")) process.exit();

const node = (...args) => execFileSync(process.execPath, args, { stdio: ["ignore", 2, 2] });
// npm installs neither the SDKs nor links between our packages. Isolated declarations need no check to be written.
const tsc = (...args) => node("node_modules/typescript/bin/tsc", ...args, "--noCheck");

tsc("--build", "tsconfig.build.json");
tsc("--project", "scripts/tsconfig.prepare.json");
node(".tools/bundle.js");
node(".tools/release/facade.js");
