import type Anthropic from "@anthropic-ai/sdk";
import type { BetaRunnableTool } from "@anthropic-ai/sdk/lib/tools/BetaRunnableTool";
import type { BetaToolRunner, BetaToolRunnerParams } from "@anthropic-ai/sdk/lib/tools/BetaToolRunner";
import { compactorOf, recallDefinition, valueAt } from "@contextfold/core/adapter";

const { parameters, ...tool } = recallDefinition;

/** Lets the model read and search what its view leaves out. A tool runner answers its calls, or `recall()` does. */
export const recallTool: Pick<Anthropic.Tool, "name" | "description" | "input_schema"> = {
  ...tool,
  input_schema: parameters,
};

/** The `run` functions that are made here. A tool that is copied from one runner to another must not keep its own. */
const runs = new WeakSet<object>();

/** Starts a tool runner in which `recallTool`, under any name, searches that runner's own messages. */
export function startWithRecall(
  client: object,
  params: BetaToolRunnerParams,
  start: (params: BetaToolRunnerParams) => BetaToolRunner<boolean>,
): BetaToolRunner<boolean> {
  const run: BetaRunnableTool<unknown>["run"] = async (input, context) =>
    compactorOf(client, runner.params).recall(runner.params, input, { signal: context?.signal ?? undefined });
  runs.add(run);

  const bind = <Tool>(tool: Tool): Tool => {
    const own = valueAt(tool, "run");
    const isOurs = own ? runs.has(own) : valueAt(tool, "input_schema") === parameters;
    return isOurs ? { ...tool, run, parse: (input: unknown) => input } : tool;
  };
  const bindAll = (given: BetaToolRunnerParams): BetaToolRunnerParams =>
    Array.isArray(given.tools) ? { ...given, tools: given.tools.map(bind) } : given;

  const runner = start(bindAll(params));
  const [setParams, addTools] = [runner.setMessagesParams.bind(runner), runner.addTools.bind(runner)];
  runner.setMessagesParams = (next) =>
    setParams(bindAll(typeof next === "function" ? next(runner.params) : next));
  runner.addTools = (...tools) => addTools(...tools.map(bind));
  return runner;
}
