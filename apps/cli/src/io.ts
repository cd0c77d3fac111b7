import type { Readable, Writable } from "node:stream";

export type Input = Readable & { fd?: number; isTTY?: boolean };
export type Output = Writable & { fd?: number; isTTY?: boolean; columns?: number };

export type Signal = "SIGINT" | "SIGTERM" | "SIGHUP";

/** What the commands use of `process`. */
export interface Io {
  stdin: Input;
  stdout: Output;
  stderr: Output;
  env: Readonly<Record<string, string | undefined>>;
  once(event: Signal, listener: () => void): unknown;
  off(event: Signal, listener: () => void): unknown;
}

/** Calls the listener for each of these signals, until the result is called. */
export function onSignals(
  io: Io,
  signals: readonly Signal[],
  listener: (signal: Signal) => void,
): () => void {
  const stops = signals.map((signal) => {
    const handle = (): void => {
      io.once(signal, handle);
      listener(signal);
    };
    io.once(signal, handle);
    return () => io.off(signal, handle);
  });
  return () => {
    for (const stop of stops) stop();
  };
}
