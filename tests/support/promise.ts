import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import { textOf } from "./conversation.ts";
import { count } from "./count.ts";
import type { Dialect } from "./dialects/index.ts";

/** The first three parts of the promise: the view fits, is valid, and holds the current request. */
export function expectSound(dialect: Dialect, view, window: number, currentRequest: string | undefined) {
  const items = dialect.items(view);
  expect(dialect.problems(items)).toEqual([]);
  expect(count(view)).toBeLessThanOrEqual(window);
  expect(textOf(items).isWellFormed()).toBe(true);
  if (currentRequest !== undefined)
    expect(dialect.userTexts(items).includes(currentRequest), "holds the current request").toBe(true);
}

export function extendsView(dialect: Dialect, earlier, later): boolean {
  const items = dialect.items(later);
  return dialect
    .items(earlier)
    .every((item, index) => item === items[index] || isDeepStrictEqual(item, items[index]));
}

/** The fourth part: call it with each prepared request of a growing conversation. */
export function growthChecker(dialect: Dialect) {
  let previous: unknown;
  return ({ request, report }) => {
    if (previous && !report.compacted)
      expect(extendsView(dialect, previous, request), "only grows at its end").toBe(true);
    previous = dialect.request([...dialect.items(request)]);
  };
}
