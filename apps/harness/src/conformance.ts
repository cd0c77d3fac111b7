import { describeFailure } from "./report/failure.ts";
import { runScenario, TIME_LIMIT_MS } from "./run.ts";
import { SCENARIOS } from "./scenarios/index.ts";
import type { Target } from "./targets/target.ts";
import type { TestFunction } from "./test-function.ts";

/** Defines one test for each scenario. One that does not apply to the target is skipped, with its reason. */
export function conformance(test: TestFunction, target: Target): void {
  for (const scenario of SCENARIOS) {
    test(`${target.name} ${scenario.name}: ${scenario.claim}`, {
      timeout: TIME_LIMIT_MS,
    }, async (context) => {
      const result = await runScenario(target, scenario);
      if (result.status === "skip") context.skip(result.reason ?? "");
      if (result.status === "fail") throw new Error(describeFailure(result).join("\n"));
    });
  }
}
