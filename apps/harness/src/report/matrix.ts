import type { Result } from "../run.ts";

export interface Matrix {
  targets: string[];
  /** One cell for each target. */
  rows: { scenario: string; cells: (Result | undefined)[] }[];
  failures: Result[];
  /** Each reason to skip, with where it applied. */
  skips: { reason: string; scenarios: string[]; targets: string[] }[];
  totals: string;
}

export function toMatrix(results: readonly Result[]): Matrix {
  const distinct = (some: readonly Result[], name: "target" | "scenario"): string[] => [
    ...new Set(some.map((result) => result[name])),
  ];
  const having = (status: Result["status"]): Result[] => results.filter((result) => result.status === status);
  const targets = distinct(results, "target");
  return {
    targets,
    rows: [...Map.groupBy(results, ({ scenario }) => scenario)].map(([scenario, row]) => ({
      scenario,
      cells: targets.map((name) => row.find(({ target }) => target === name)),
    })),
    failures: having("fail"),
    skips: [...Map.groupBy(having("skip"), ({ reason = "" }) => reason)].map(([reason, some]) => ({
      reason,
      scenarios: distinct(some, "scenario"),
      targets: distinct(some, "target"),
    })),
    totals: `${having("pass").length} passed, ${having("fail").length} failed, ${having("skip").length} skipped`,
  };
}
