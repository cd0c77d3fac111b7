import { asString, type Chaining, valueAt } from "@contextfold/core/adapter";
import type { InteractionsRequest, InteractionsStep } from "./format.ts";

const COMPLETE: readonly unknown[] = ["completed", "requires_action"];
const INPUT: readonly unknown[] = ["user_input", "function_result"];

export const chain: Chaining<InteractionsRequest, InteractionsStep> = {
  // An agent's interaction has state that its steps do not show, so only the caller may decide to continue one.
  isStored: ({ store, agent }) => store !== false && !agent,

  follow: (request, id, input) => ({ ...request, previous_interaction_id: id, input }),

  read(reply) {
    const steps = valueAt(reply, "steps");
    const isKept = COMPLETE.includes(valueAt(reply, "status")) && valueAt(reply, "store") !== false;
    return {
      id: asString(valueAt(reply, "id")),
      previous: asString(valueAt(reply, "previous_interaction_id")),
      items: isKept && Array.isArray(steps) ? withoutEcho(steps) : undefined,
    };
  },
};

/** A reply may start with the input that it answers. */
function withoutEcho(steps: InteractionsStep[]): InteractionsStep[] {
  const start = steps.findIndex((step) => !INPUT.includes(valueAt(step, "type")));
  return start < 0 ? [] : steps.slice(start);
}
