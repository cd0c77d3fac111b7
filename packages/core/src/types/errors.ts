/**
 * - `cannot-fit`: no valid view fits the window.
 * - `summary-failed`: a summary was required and could not be had.
 * - `store-failed`: the store could not be read or written.
 * - `invalid-option`, `invalid-request`: the caller's input is wrong.
 * - `not-archived`: an archive holds no such conversation.
 *
 * More codes may be added.
 */
export type CompactionErrorCode =
  | "cannot-fit"
  | "summary-failed"
  | "store-failed"
  | "invalid-option"
  | "invalid-request"
  | "not-archived"
  | (string & {});

// A global symbol, so that the check holds when two copies of this package are installed.
const MARKER = Symbol.for("contextfold.error");

/** Its message holds no conversation text. Its `cause` is whatever the SDK, store or summarizer threw. */
export class CompactionError extends Error {
  override readonly name = "CompactionError";
  readonly code: CompactionErrorCode;

  constructor(code: CompactionErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    Object.defineProperty(this, MARKER, { value: true });
  }
}

/** `error` or the first of its causes that came from contextfold, and has that code. SDK helpers wrap what is thrown. */
export function findCompactionError(error: unknown, code?: CompactionErrorCode): CompactionError | undefined {
  const seen = new Set<object>();
  for (let link = error; typeof link === "object" && link !== null && !seen.has(link); ) {
    if (isOurs(link) && (code === undefined || link.code === code)) return link;
    seen.add(link);
    link = Reflect.get(link, "cause");
  }
  return undefined;
}

/** Whether `findCompactionError` finds one. */
export function isCompactionError(error: unknown, code?: CompactionErrorCode): boolean {
  return findCompactionError(error, code) !== undefined;
}

function isOurs(error: object): error is CompactionError {
  return MARKER in error;
}
