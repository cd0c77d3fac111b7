import { spawn } from "node:child_process";
import { once } from "node:events";

export interface Child {
  /** How it ended, or undefined while it runs. */
  ending(): string | undefined;
  /** The end of its output. */
  log(): string;
  stop(): Promise<void>;
}

const LOG_LENGTH = 4000;

// An exit handler does not run when a signal ends this process, as test runners do to their workers.
// A pipe closes however its writer ends, so a shell waits on one and then cleans up.
const CLEAN_UP = 'read -r _; kill -s KILL -- "-$1"; rm -rf -- "$2"';

/** Runs a program in `scratch`. Neither it, its subprocesses nor that folder outlive this process. */
export async function startChild(
  program: string,
  args: string[],
  { scratch, env }: { scratch: string; env: Record<string, string> },
): Promise<Child> {
  // Detaching gives it a process group, whose id also reaches the runner that Ollama starts.
  const child = spawn(program, args, {
    cwd: scratch,
    env,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  await once(child, "spawn");
  const cleaner = spawn("/bin/sh", ["-c", CLEAN_UP, "clean-up", String(child.pid), scratch], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const gone = Promise.all([once(child, "close"), once(cleaner, "close")]);
  // At once, since the id of an ended process may be given to another.
  child.once("exit", () => cleaner.stdin.destroy());

  let log = "";
  for (const output of [child.stdout, child.stderr]) {
    output.setEncoding("utf8").on("data", (text: string) => {
      log = (log + text).slice(-LOG_LENGTH);
    });
  }
  return {
    ending: () => child.signalCode ?? (child.exitCode === null ? undefined : `exit code ${child.exitCode}`),
    log: () => log,
    async stop() {
      cleaner.stdin.destroy();
      await gone;
    },
  };
}
