import type { Result } from "../run.ts";
import { inMarkup } from "./escape.ts";
import { describeFailure } from "./failure.ts";

export function toJunit(results: readonly Result[]): string {
  const suites = [...Map.groupBy(results, ({ target }) => target)].flatMap(([target, own]) => [
    `  <testsuite name="${inMarkup(target)}" ${counts(own)}>`,
    ...own.map(testCase),
    "  </testsuite>",
  ]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="contextfold" ${counts(results)}>`,
    ...suites,
    "</testsuites>",
    "",
  ].join("\n");
}

function counts(results: readonly Result[]): string {
  const count = (status: Result["status"]): number =>
    results.filter((result) => result.status === status).length;
  return `tests="${results.length}" failures="${count("fail")}" skipped="${count("skip")}"`;
}

function testCase(result: Result): string {
  const { target, scenario, status, reason = "", milliseconds } = result;
  const message = `message="${inMarkup(reason)}"`;
  const content = {
    pass: "",
    skip: `<skipped ${message}/>`,
    fail: `<failure ${message}>${describeFailure(result).map(inMarkup).join("\n")}</failure>`,
  }[status];
  return `    <testcase classname="${inMarkup(target)}" name="${scenario}" time="${milliseconds / 1000}">${content}</testcase>`;
}
