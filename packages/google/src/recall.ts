import { CompactionError, type Compactor } from "@contextfold/core";
import { recallDefinition, valueAt } from "@contextfold/core/adapter";
import type { CallableTool, Interactions, Part, Tool } from "@google/genai";
import type { ContentParams } from "./sdk-types.ts";

const { parameters, ...tool } = recallDefinition;
const declaration: Tool = { functionDeclarations: [{ ...tool, parametersJsonSchema: parameters }] };

/** Lets the model read and search what its view leaves out. */
export const recallTool: {
  /** `recall()` answers its calls. */
  generateContent: Tool;
  /** `recall()` answers its calls. */
  interactions: Interactions.Tool;
  /** For automatic function calling on a wrapped client, which answers its calls. */
  callable: CallableTool;
} = {
  generateContent: declaration,
  interactions: { type: "function", ...recallDefinition },
  callable: { tool: async () => declaration, callTool: unavailable },
};

async function unavailable(): Promise<never> {
  throw new CompactionError(
    "invalid-option",
    "recallTool.callable needs a client that withCompaction() returned.",
  );
}

// A callable tool is told nothing of the conversation, and the SDK's loop keeps the history to itself. So each loop gets
// a tool of its own. The SDK puts that tool's declaration into the loop's requests, which is how they are found.

const latestRequests = new WeakMap<
  object,
  { request: ContentParams; compactor: Compactor<ContentParams> } | undefined
>();

/** The parameters of one loop, with a `recallTool.callable` that searches the history of that loop. */
export function withOwnRecall(params: ContentParams): ContentParams {
  const isOurs = (given: unknown): given is CallableTool => valueAt(given, "callTool") === unavailable;
  const tools = params?.config?.tools;
  if (!Array.isArray(tools) || !tools.some(isOurs)) return params;
  return {
    ...params,
    config: { ...params.config, tools: tools.map((given) => (isOurs(given) ? bind(given) : given)) },
  };
}

function bind(given: CallableTool): CallableTool {
  const own: Tool = {};
  latestRequests.set(own, undefined);
  return {
    tool: async () => Object.assign(own, await given.tool()),
    async callTool(calls) {
      const { request, compactor } = latestRequests.get(own) ?? (await unavailable());
      const parts: Part[] = [];
      // Every callable tool is given all the calls of a turn.
      for (const { id, name, args } of calls) {
        if (!name || !own.functionDeclarations?.some((declared) => declared.name === name)) continue;
        const output = await compactor.recall(request, args, { signal: request.config?.abortSignal });
        parts.push({ functionResponse: { ...(id !== undefined && { id }), name, response: { output } } });
      }
      return parts;
    },
  };
}

/** Tells a loop's tool of the request that its next calls will answer. */
export function noteRequest(request: ContentParams, compactor: Compactor<ContentParams>): void {
  for (const declared of request.config?.tools ?? [])
    if (latestRequests.has(declared)) latestRequests.set(declared, { request, compactor });
}
