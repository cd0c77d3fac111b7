import type { Call } from "./wiretap.ts";

/** Thrown by a scenario that does not apply to its target. */
export class Skip extends Error {}

/** Thrown when the target does not do what a scenario expects. */
export class Failure extends Error {
  readonly expected: string;
  readonly actual: string;
  /** The request that it is about. By default, the last one. */
  readonly call: Call | undefined;

  constructor(expected: string, actual: string, call?: Call) {
    super(`Expected ${expected}, but ${actual}.`);
    this.expected = expected;
    this.actual = actual;
    this.call = call;
  }
}

export function skip(reason: string): never {
  throw new Skip(reason);
}

export function check(condition: unknown, expected: string, actual: string, call?: Call): asserts condition {
  if (!condition) throw new Failure(expected, actual, call);
}

/** What a promise rejects with. It is a failure if it does not. */
export async function rejectionOf(work: Promise<unknown>, expected: string): Promise<unknown> {
  const outcome = await work.then(
    () => undefined,
    (error: unknown) => ({ error }),
  );
  check(outcome, expected, "the call succeeded");
  if (outcome.error instanceof Failure || outcome.error instanceof Skip) throw outcome.error;
  return outcome.error;
}

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).slice(0, 600);
}
