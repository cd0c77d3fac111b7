/** `test` from vitest or from `node:test`. */
export type TestFunction = (
  name: string,
  options: { timeout: number },
  body: (context: { skip(reason: string): unknown }) => Promise<void>,
) => unknown;
