import type Anthropic from "@anthropic-ai/sdk";
import { recallDefinition } from "@contextfold/core/adapter";

const { parameters, ...tool } = recallDefinition;

/** Lets the model read and search what its view leaves out. `recall()` answers its calls. */
export const recallTool: Pick<Anthropic.Tool, "name" | "description" | "input_schema"> = {
  ...tool,
  input_schema: parameters,
};
