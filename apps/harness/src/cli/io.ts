export interface Output {
  write(text: string): unknown;
  isTTY?: boolean | undefined;
}

/** What the commands use of `process`. */
export interface Io {
  stdout: Output;
  stderr: Output;
  env: Readonly<Record<string, string | undefined>>;
}

/** The command line cannot be carried out as it is. */
export class UsageError extends Error {}
