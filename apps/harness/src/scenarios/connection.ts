import { check } from "../lab/verdicts.ts";
import type { Scenario } from "./scenario.ts";

/** Runs first. If it fails, the others would only repeat that, or mistake it for a missing feature. */
export const connection: Scenario = {
  name: "connection",
  claim: "the bare SDK gets an answer from this server and model",
  async run(lab) {
    const step = await lab
      .probe()
      .say("Say hello.")
      .send()
      .catch((error: unknown) => {
        const { status, response = "" } = lab.wire.calls.at(-1) ?? {};
        check(
          !status,
          "an answer from the model",
          `the server answered ${status}: ${response.slice(0, 400)}`,
        );
        throw error;
      });
    check(step.items.length > 0 || step.call.usage.output, "an answer from the model", "the reply was empty");
  },
};
