import type { Readable, Writable } from "node:stream";

export type Input = Readable & { fd?: number; isTTY?: boolean };
export type Output = Writable & { fd?: number; isTTY?: boolean; columns?: number };

/** What the commands use of `process`. */
export interface Io {
  stdin: Input;
  stdout: Output;
  stderr: Output;
  env: Readonly<Record<string, string | undefined>>;
  once(event: "SIGINT", listener: () => void): unknown;
  off(event: "SIGINT", listener: () => void): unknown;
}
