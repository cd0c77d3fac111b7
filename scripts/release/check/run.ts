import { execFile } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "../../packages.ts";

export type Env = Record<string, string | undefined>;

export interface RunOptions {
  env?: Env;
  /** The exit code to expect. */
  status?: number;
}

/** Runs a program in a folder and gives what it printed. */
export type Run = (program: string, args: string[], options?: RunOptions) => Promise<Output>;

interface Output {
  stdout: string;
  stderr: string;
}

// What `npm run` adds would lead npm back to the checkout, and no check has a use for a key.
const LEFT_OUT = /^(npm_(?!config_)|npm_config_(local_prefix|loglevel)$|INIT_CWD$)|_(TOKEN|KEY)$/;
const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !LEFT_OUT.test(name)));

export const TOOLS = join(ROOT, "scripts/release/tools");

/** Output is shown only on a failure, since the checks run side by side. */
export function runIn(cwd: string, common: Env = {}): Run {
  return (program, args, { env, status = 0 } = {}) =>
    new Promise((resolve, reject) => {
      const options = { cwd, env: { ...inherited, ...common, ...env }, timeout: 300_000, maxBuffer: 2 ** 26 };
      const child = execFile(program, args, options, (error, stdout, stderr) => {
        if (child.exitCode === status) return resolve({ stdout, stderr });
        const ending = `ended with ${error?.signal ?? error?.code ?? 0}, not ${status}`;
        const output = [stdout, stderr].map((text) => text.slice(-4000)).join("\n");
        reject(new Error(`\`${[program, ...args].join(" ")}\` in ${cwd} ${ending}:\n${output}`));
      });
      child.stdin?.end();
    });
}
