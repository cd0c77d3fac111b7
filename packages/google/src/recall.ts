import { recallDefinition } from "@contextfold/core/adapter";
import type { Interactions, Tool } from "@google/genai";

const { parameters, ...tool } = recallDefinition;

/** Lets the model read and search what its view leaves out. `recall()` answers its calls. */
export const recallTool: { generateContent: Tool; interactions: Interactions.Tool } = {
  generateContent: { functionDeclarations: [{ ...tool, parametersJsonSchema: parameters }] },
  interactions: { type: "function", ...recallDefinition },
};
