import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

/** Runs Node where there is no network but loopback, with an empty home and a clean environment. It must print JSON. */
export async function runIsolated<Result>(...args: string[]): Promise<Result> {
  const home = mkdtempSync(join(tmpdir(), "contextfold-isolated-"));
  const env = { HOME: home, PATH: `${dirname(process.execPath)}:/usr/sbin:/usr/bin:/sbin:/bin` };
  const inside = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh", process.execPath, ...args];
  try {
    const options = { env, cwd: home, maxBuffer: 2 ** 26 };
    const { stdout } = await promisify(execFile)("unshare", ["--map-root-user", "--net", ...inside], options);
    return JSON.parse(stdout);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
