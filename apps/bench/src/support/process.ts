import { execFile } from "node:child_process";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** Runs Node, and parses what it prints as JSON. */
export async function runNode<Result>(args: readonly string[], cwd?: URL): Promise<Result> {
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd });
  return JSON.parse(stdout);
}

export function scriptOf(name: string): string {
  return fileURLToPath(new URL(`../processes/${name}.ts`, import.meta.url));
}

/** Runs a script of `processes/` in a process of its own, whose heap and compiled code no other section has touched. */
export function runInProcess<Result>(name: string, ...args: (string | number)[]): Promise<Result> {
  const conditions = process.execArgv.filter((flag) => flag.startsWith("--conditions="));
  return runNode([...conditions, "--expose-gc", scriptOf(name), ...args.map(String)]);
}

/** The bytes in use after a full collection, buffers included. Only for those scripts. */
export async function liveBytes(): Promise<number> {
  if (!globalThis.gc) throw new Error("Measuring the heap needs --expose-gc.");
  // The target of a weak reference lives until the event loop turns, and may then take a second pass.
  await setImmediate();
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}
