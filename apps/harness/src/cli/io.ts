export interface Output {
  write(text: string): unknown;
  isTTY?: boolean | undefined;
}

/** What the commands use of `process`. */
export interface Io {
  stdout: Output;
  stderr: Output;
  env: Readonly<Record<string, string | undefined>>;
  /** Interrupts the run, which then reports what it has. */
  signal?: AbortSignal | undefined;
}

/** The command line cannot be carried out as it is. */
export class UsageError extends Error {}
