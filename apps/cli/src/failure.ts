import { getSystemErrorMap } from "node:util";
import { valueAt } from "@contextfold/core/adapter";

export const EXIT = { ok: 0, failed: 1, usage: 2, cannotFit: 3, summaryFailed: 4, interrupted: 130 } as const;

/** An expected way for a command to end. Its message is all that the user sees. */
export class Failure extends Error {
  readonly exitCode: number;

  constructor(message: string, exitCode: number = EXIT.failed) {
    super(message);
    this.exitCode = exitCode;
  }
}

/** Why something failed, without the error code and the system call that Node adds. */
export function reasonOf(error: unknown): string {
  const system = getSystemErrorMap().get(Number(valueAt(error, "errno")));
  return system?.[1] ?? (error instanceof Error ? error.message : String(error));
}
