import { CompactionError, type Compactor, findCompactionError } from "@contextfold/core";
import { asString, compactorOf, recallDefinition, recordsIn, valueAt } from "@contextfold/core/adapter";
import type OpenAI from "openai";
import type { RunnableToolFunctionWithoutParse } from "openai/lib/RunnableFunction";
import type { ChatParams, ResponsesParams } from "./sdk-types.ts";

/** The options for `tool()` of `@openai/agents`. */
interface AgentsTool {
  name: string;
  description: string;
  parameters: {
    type: "object";
    properties: Record<string, object>;
    required: [];
    additionalProperties: true;
  };
  strict: false;
  execute(
    input: unknown,
    context?: unknown,
    details?: { toolCall?: { callId: string }; signal?: AbortSignal },
  ): Promise<string>;
  errorFunction(context: unknown, error: unknown): string;
}

/** Lets the model read and search what its view leaves out. */
export const recallTool: {
  /** `recall()` answers its calls. */
  chat: OpenAI.ChatCompletionFunctionTool;
  /** `recall()` answers its calls. */
  responses: OpenAI.Responses.FunctionTool;
  /** For `runTools` on a wrapped client, which answers its calls. */
  runTools: RunnableToolFunctionWithoutParse;
  /** For `tool()` of `@openai/agents`, whose model must use a wrapped client. */
  agents: AgentsTool;
} = {
  chat: { type: "function", function: recallDefinition },
  responses: { type: "function", ...recallDefinition, strict: false },
  runTools: { type: "function", function: { ...recallDefinition, function: unavailable } },
  agents: {
    ...recallDefinition,
    parameters: { ...recallDefinition.parameters, required: [], additionalProperties: true },
    strict: false,
    async execute(input, _context, details) {
      const id = details?.toolCall?.callId ?? "";
      const answer = answerers.get(id) ?? unavailable();
      answerers.set(id, undefined);
      return answer(input, details?.signal);
    },
    // The default hides the cause and asks the model to try again. Arguments that are not JSON come here too.
    errorFunction: (_context, error) =>
      findCompactionError(error)?.message ?? "The call failed. Its arguments must be a JSON object.",
  },
};

function unavailable(): never {
  throw new CompactionError(
    "invalid-option",
    "Recall is not available, so go on without it. It answers only calls that came, in this process, through a client that withCompaction() returned.",
  );
}

/** Makes `recallTool.runTools`, under any name, search the messages of the runner that calls it. */
export function wrapRunTools(client: object): void {
  const completions = valueAt(client, "chat", "completions") as Partial<OpenAI.Chat.Completions> | undefined;
  const runTools = completions?.runTools?.bind(completions);
  if (!completions || !runTools) return;
  completions.runTools = ((body: Parameters<typeof runTools>[0], options?: object) => {
    const answer: RunnableToolFunctionWithoutParse["function"]["function"] = (input, runner) => {
      const request = { ...body, messages: runner.messages };
      return compactorOf(client, request).recall(request, input, { signal: runner.controller.signal });
    };
    const tools = body.tools?.map((tool) =>
      valueAt(tool, "function", "function") === unavailable
        ? { ...tool, function: { ...tool.function, function: answer } }
        : tool,
    );
    return runTools({ ...body, tools } as typeof body, options);
  }) as typeof runTools;
}

// A tool of @openai/agents is told the id of its call, and nothing of the conversation. So the client notes which
// request each call of the tool answered.

type Answerer = (input: unknown, signal: AbortSignal | undefined) => Promise<string>;

/** By call id. An id stays after its call has run, so that a server that uses it again is noticed. */
const answerers = new Map<string, Answerer | undefined>();
const MAX_CALLS = 1000;
/** Some servers number the calls of each reply or conversation, as in `call_0` or `functions.recall:3`. */
const NUMBERED = /(?:^|[\W_])(?:call|tool)?\d{0,6}$/i;

/** If the request offers `recallTool.agents`, returns a function that notes its calls in the reply's events. */
export function watchAgentCalls<Request extends ChatParams | ResponsesParams>(
  request: Request,
  compactor: Compactor<Request>,
): ((event: unknown) => void) | undefined {
  const names = agentToolNames(request.tools);
  if (names.length === 0) return undefined;
  // A stream repeats a call in several events.
  const ids = new Map<string, string>();
  const note = (given: string): string => {
    // An id that another conversation may have too is made unique. More digits keep the shape that its server expects.
    const isShared = NUMBERED.test(given) || answerers.has(given);
    const id = isShared ? given + crypto.getRandomValues(new BigUint64Array(1)).join("") : given;
    ids.set(given, id);
    answerers.set(id, (input, signal) => compactor.recall(request, input, { signal }));
    if (answerers.size > MAX_CALLS) answerers.delete(answerers.keys().next().value ?? "");
    return id;
  };
  return (event) => {
    for (const call of callsIn(event)) {
      const member = "call_id" in call ? "call_id" : "id";
      const given = asString(call[member]);
      if (given !== undefined && (ids.has(given) || names.includes(valueAt(call.function ?? call, "name"))))
        call[member] = ids.get(given) ?? note(given);
    }
  };
}

function agentToolNames(tools: unknown): unknown[] {
  const { description } = recallDefinition.parameters.properties.item ?? {};
  return recordsIn(tools).flatMap((tool) => {
    const definition = tool.function ?? tool;
    const isOurs =
      valueAt(definition, "parameters", "additionalProperties") === true &&
      valueAt(definition, "parameters", "properties", "item", "description") === description;
    // A namespace holds more tools.
    return isOurs ? [valueAt(definition, "name")] : agentToolNames(tool.tools);
  });
}

/** The function calls in a reply or an event of either API. */
function callsIn(event: unknown): Record<string, unknown>[] {
  const items = [valueAt(event, "item"), valueAt(event, "output"), valueAt(event, "response", "output")];
  return [
    ...recordsIn(items.flat()).filter(({ type }) => type === "function_call"),
    ...recordsIn(valueAt(event, "choices")).flatMap(({ message, delta }) =>
      recordsIn(valueAt(message ?? delta, "tool_calls")),
    ),
  ];
}
