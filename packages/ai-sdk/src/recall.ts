import { CompactionError, type Compactor } from "@contextfold/core";
import {
  asString,
  isRecord,
  parseStructure,
  recallDefinition,
  recordsIn,
  valueAt,
} from "@contextfold/core/adapter";
import { jsonSchema, type ModelMessage, type Tool } from "ai";
import type { Generated, Message, Params, StreamPart } from "./sdk-types.ts";

// A tool is not told the model or the call's options, and its `messages` are not the prompt that the model saw. The
// middleware has all three. So it finds the answer, and adds a ticket for it to the input of the model's call, which
// the schema takes out again. A ticket is random, so conversations cannot get mixed, whatever their call ids. Mastra
// does not run the schema's own validation, so there the ticket reaches the tool, and stays in the history.

const TICKET = "contextfoldTicket";
/** The answers need a cap, because a call that is denied approval never collects its answer. */
const MAX_UNCOLLECTED = 1000;

const answers = new Map<string | undefined, Promise<string>>();
const tickets = new WeakMap<object, string>();

/** Mastra's types refuse the other forms that `Tool` allows. */
type PlainTool = Tool<Record<string, unknown>, string> & { type?: "function"; description: string };

/** Lets the model read what was removed. Give it the name `recall`, and a model with `compactionMiddleware`. */
export const recallTool: PlainTool = {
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
    const ticket =
      tickets.get(input) ?? asString(valueAt(input, TICKET)) ?? approvedTicket(messages, toolCallId);
    const answer = answers.get(ticket);
    answers.delete(ticket);
    if (answer) return answer;
    // A call without a ticket shows a fault in the wiring, which another call would only meet again.
    throw new CompactionError(
      "invalid-option",
      ticket
        ? "Call the tool again. The answer to this call is no longer in this process."
        : "Recall is not available, so go on without it. It answers only calls that come unchanged from a model wrapped with compactionMiddleware().",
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

/** Frameworks rewrite a schema to suit the model, but they keep its descriptions. */
function isOurSchema(schema: unknown): boolean {
  const text = JSON.stringify(schema) ?? "";
  return Object.values(recallDefinition.parameters.properties).every(({ description }) =>
    text.includes(JSON.stringify(description).slice(1, -1)),
  );
}

/** If the part calls the recall tool, under any name, starts the lookup and adds its ticket to the input. */
export function withTicket<Part extends Generated["content"][number] | StreamPart>(
  part: Part,
  params: Params,
  compactor: Compactor<Params>,
): Part {
  if (part.type !== "tool-call" || part.providerExecuted) return part;
  const tool = params.tools?.find(({ name }) => name === part.toolName);
  if (tool?.type !== "function" || !isOurSchema(tool.inputSchema)) return part;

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

/** The parameters without the tickets that a history has kept. A model would imitate them. */
export function withoutTickets(params: Params): Params {
  const hasTicket = (part: unknown): boolean => valueAt(part, "input", TICKET) !== undefined;
  const holdsTicket = (message: unknown): boolean => recordsIn(valueAt(message, "content")).some(hasTicket);
  if (!recordsIn(params.prompt).some(holdsTicket)) return params;

  const strip = (part: Record<string, unknown>): object => {
    if (!hasTicket(part) || !isRecord(part.input)) return part;
    const { [TICKET]: _, ...input } = part.input;
    return { ...part, input };
  };
  const prompt = params.prompt.map((message) =>
    holdsTicket(message)
      ? ({ ...message, content: recordsIn(message.content).map(strip) } as Message)
      : message,
  );
  return { ...params, prompt };
}
