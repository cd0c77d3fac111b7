import { CompactionError, type Compactor } from "@contextfold/core";
import { asString, isRecord, parseStructure, recallDefinition, valueAt } from "@contextfold/core/adapter";
import { jsonSchema, type ModelMessage, type Tool } from "ai";
import type { Generated, Params, StreamPart } from "./sdk-types.ts";

// A tool is not told the model or the call's options, and its `messages` are not the prompt that the model saw. The
// middleware has all three. So it finds the answer, and encloses it in the input of the model's call. The schema takes
// it out again before the input reaches the history. Nothing is looked up by id, so conversations cannot get mixed.

const ENCLOSED = "contextfoldAnswer";
/** A copy, by which the middleware knows this tool under any name. */
const parameters = { ...recallDefinition.parameters };
const answers = new WeakMap<object, string>();

/** Lets the model read what was removed. Give it the name `recall`, and a model with `compactionMiddleware`. */
export const recallTool: Tool<Record<string, unknown>, string> = {
  description: recallDefinition.description,
  strict: false,

  inputSchema: jsonSchema(parameters, {
    validate(given) {
      const { [ENCLOSED]: answer, ...value } = isRecord(given) ? given : {};
      if (typeof answer === "string") answers.set(value, answer);
      return { success: true, value };
    },
  }),

  execute(input, { toolCallId, messages }) {
    const answer = answers.get(input) ?? approvedAnswer(messages, toolCallId);
    if (answer !== undefined) return answer;
    throw new CompactionError(
      "invalid-option",
      "recallTool only answers calls that come, unchanged, from a model wrapped with compactionMiddleware().",
    );
  },
};

/** A call that needed approval runs later, perhaps in another process. The SDK keeps its input as it first came. */
function approvedAnswer(messages: readonly ModelMessage[], toolCallId: string): string | undefined {
  const request = messages
    .flatMap(({ role, content }) => (role === "assistant" && typeof content !== "string" ? content : []))
    .findLast((part) => part.type === "tool-approval-request" && part.toolCallId === toolCallId);
  return asString(valueAt(request, "inputSchemaInput", ENCLOSED));
}

/** The part, with its answer enclosed if it is a call to the tool. */
export async function answerRecall<Part extends Generated["content"][number] | StreamPart>(
  part: Part,
  params: Params,
  compactor: Compactor<Params>,
): Promise<Part> {
  if (part.type !== "tool-call" || part.providerExecuted) return part;
  const tool = params.tools?.find(({ name }) => name === part.toolName);
  if (tool?.type !== "function" || tool.inputSchema !== parameters) return part;

  const input = parseStructure(part.input.trim() || "{}");
  // The SDK tells the model that its input is no JSON.
  if (!input) return part;
  const answer = await compactor.recall(params, input, { signal: params.abortSignal });
  return { ...part, input: JSON.stringify({ ...input, [ENCLOSED]: answer }) };
}
