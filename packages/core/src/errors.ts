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

/** Whether `error`, or an error in its chain of causes, came from contextfold. SDK helpers wrap what is thrown. */
export function isCompactionError(error: unknown, code?: CompactionErrorCode): boolean {
  const seen = new Set<object>();
  for (let link = error; typeof link === "object" && link !== null && !seen.has(link); ) {
    if (MARKER in link && (code === undefined || Reflect.get(link, "code") === code)) return true;
    seen.add(link);
    link = Reflect.get(link, "cause");
  }
  return false;
}
