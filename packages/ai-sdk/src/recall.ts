import { CompactionError, type Compactor } from "@contextfold/core";
import { asString, isRecord, parseStructure, recallDefinition, valueAt } from "@contextfold/core/adapter";
import { jsonSchema, type ModelMessage, type Tool } from "ai";
import type { Generated, Params, StreamPart } from "./sdk-types.ts";

// A tool is not told the model or the call's options, and its `messages` are not the prompt that the model saw. The
// middleware has all three. So it finds the answer, and adds a ticket for it to the input of the model's call, which
// the schema takes out again. A ticket is random, so conversations cannot get mixed, whatever their call ids.

const TICKET = "contextfoldTicket";
const SCHEMA = JSON.stringify(recallDefinition.parameters);
/** The answers need a cap, because a call that is denied approval never collects its answer. */
const MAX_UNCOLLECTED = 1000;

const answers = new Map<string | undefined, Promise<string>>();
const tickets = new WeakMap<object, string>();

/** Lets the model read what was removed. Give it the name `recall`, and a model with `compactionMiddleware`. */
export const recallTool: Tool<Record<string, unknown>, string> = {
  description: recallDefinition.description,
  strict: false,

  inputSchema: jsonSchema(recallDefinition.parameters, {
    validate(given) {
      const { [TICKET]: ticket, ...value } = isRecord(given) ? given : {};
      if (typeof ticket === "string") tickets.set(value, ticket);
      return { success: true, value };
    },
  }),

  execute(input, { toolCallId, messages }) {
    const ticket = tickets.get(input) ?? approvedTicket(messages, toolCallId);
    const answer = answers.get(ticket);
    answers.delete(ticket);
    if (answer) return answer;
    throw new CompactionError(
      "invalid-option",
      "Call the tool again. It answers only calls that come unchanged, and in this process, from a model wrapped with compactionMiddleware().",
    );
  },
};

/** A call that needed approval runs later. The SDK keeps its input as it first came. */
function approvedTicket(messages: readonly ModelMessage[], toolCallId: string): string | undefined {
  const request = messages
    .flatMap(({ role, content }) => (role === "assistant" && typeof content !== "string" ? content : []))
    .findLast((part) => part.type === "tool-approval-request" && part.toolCallId === toolCallId);
  return asString(valueAt(request, "inputSchemaInput", TICKET));
}

/** If the part calls the recall tool, under any name, starts the lookup and adds its ticket to the input. */
export function withTicket<Part extends Generated["content"][number] | StreamPart>(
  part: Part,
  params: Params,
  compactor: Compactor<Params>,
): Part {
  if (part.type !== "tool-call" || part.providerExecuted) return part;
  const tool = params.tools?.find(({ name }) => name === part.toolName);
  if (tool?.type !== "function" || JSON.stringify(tool.inputSchema) !== SCHEMA) return part;

  const input = parseStructure(part.input.trim() || "{}");
  // The SDK itself tells the model when the input is not valid JSON.
  if (!input) return part;
  const answer = compactor.recall(params, input, { signal: params.abortSignal });
  // The tool reports a failure when it runs. If it never runs, the rejection must not go unhandled.
  answer.catch(() => {});
  const ticket = crypto.randomUUID();
  answers.set(ticket, answer);
  if (answers.size > MAX_UNCOLLECTED) answers.delete(answers.keys().next().value);
  return { ...part, input: JSON.stringify({ ...input, [TICKET]: ticket }) };
}
