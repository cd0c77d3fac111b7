import { recallDefinition } from "@contextfold/core/adapter";
import type OpenAI from "openai";

/** Lets the model read and search what its view leaves out. `recall()` answers its calls. */
export const recallTool: {
  chat: OpenAI.ChatCompletionFunctionTool;
  responses: OpenAI.Responses.FunctionTool;
} = {
  chat: { type: "function", function: recallDefinition },
  responses: { type: "function", ...recallDefinition, strict: false },
};
