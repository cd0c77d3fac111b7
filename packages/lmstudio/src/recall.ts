import { recallDefinition } from "@contextfold/core/adapter";

const { parameters, ...tool } = recallDefinition;

/** Lets the model read and search what its view leaves out. Give it to `rawFunctionTool`, with `recall()` to answer it. */
export const recallTool: { name: string; description: string; parametersJsonSchema: object } = {
  ...tool,
  parametersJsonSchema: parameters,
};
