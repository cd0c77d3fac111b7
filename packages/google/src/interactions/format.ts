import { asCount, asString, expectItem, type Format, pick, valueAt } from "@contextfold/core/adapter";
import { tariffOf } from "../media.ts";
import { UNSIGNED } from "../signatures.ts";
import { listOf, toSteps } from "./input.ts";
import { describeStep, editStep, isMessage } from "./parts.ts";

/** Any step of `input`: what the user or the model said, a thought, a call, its result and so on. */
export interface InteractionsStep {
  type?: string | undefined;
  id?: string | undefined;
  call_id?: string | undefined;
  signature?: string | undefined;
  content?: unknown;
}

/** The members of an Interactions request that are read. The SDK's parameter types all fit it. */
export interface InteractionsRequest {
  /** Steps, or the text and contents of a single user turn, alone or in a list. */
  input?: string | object | undefined;
  model?: string | undefined;
  agent?: string | undefined;
  system_instruction?: unknown;
  tools?: unknown;
  response_format?: unknown;
  generation_config?: object | undefined;
  previous_interaction_id?: string | undefined;
  store?: boolean | undefined;
}

export const format: Format<InteractionsRequest, InteractionsStep> = {
  name: "gemini-interactions",

  read(request) {
    const other = request.input === undefined && ["messages", "contents"].find((name) => name in request);
    if (other) throw new Error(`it has ${other} in place of input`);
    const model = asString(request.model)?.replace(/^models\//, "");
    const { tools } = request;
    return {
      items: toSteps(request.input),
      preamble: [
        request.system_instruction,
        Array.isArray(tools) ? tools.map(asFirstSeen) : tools,
        request.response_format,
      ],
      deferredTools: Array.isArray(tools) ? tools.filter(isDeferred) : [],
      resumeToken: asString(valueAt(request, "continuation_token")),
      model,
      maxOutput: asCount(valueAt(request.generation_config, "max_output_tokens")),
      remote: Boolean(request.previous_interaction_id),
      tariff: tariffOf(model),
    };
  },

  write: (request, input) => ({ ...request, input }),

  limitOutput: (request, tokens) => ({
    ...request,
    generation_config: { ...request.generation_config, max_output_tokens: tokens },
  }),

  describe: (step, tariff) => describeStep(expectItem(step, "a step", "gemini-interactions"), tariff),

  canonical: (step) => (isMessage(step) ? { ...step, content: listOf(step.content, "content") } : step),

  edit: (step, edits) => editStep({ ...step }, edits),

  message: (role, text) => ({
    type: role === "user" ? "user_input" : "model_output",
    content: [{ type: "text", text }],
  }),

  result: ({ id, name }, result) => ({ type: "function_result", call_id: id, name, result }),

  failedResult: ({ id, name }, result) => ({
    type: "function_result",
    call_id: id,
    name,
    result,
    is_error: true,
  }),

  // A call is refused without the thought that signs it, so the thought stays.
  stripReasoning: (step) =>
    step.type === "thought" && step.signature !== UNSIGNED ? { type: "thought", signature: UNSIGNED } : step,

  // Results follow all the calls of a turn, in their order.
  arrange(round, mended) {
    if (!mended) return round;
    const positions = new Map(round.flatMap(({ id }, position) => (id ? [[id, position]] : [])));
    const rank = ({ type, call_id = "" }: InteractionsStep): number =>
      type === "function_result" ? (positions.get(call_id) ?? round.length) : -1;
    return round.toSorted((one, other) => rank(one) - rank(other));
  },

  // A call has to follow a user turn.
  bridge: (before, after) => (before.role === "assistant" && after.role === "assistant" ? "user" : undefined),
};

function isDeferred(tool: unknown): tool is { name: string } {
  return valueAt(tool, "defer_loading") === true;
}

/** Of a deferred tool the model sees only the name and the short description. */
function asFirstSeen(tool: unknown): unknown {
  return isDeferred(tool) ? pick(tool, ["name", "short_description"]) : tool;
}
