import type { Counter } from "@contextfold/core";
import type { LmStudioModel } from "./connection.ts";
import { type LmStudioRequest, toolsOf } from "./format.ts";
import { FILE_TOKENS } from "./parts.ts";
import { itemsOf, toData } from "./spelling.ts";

/** Counts the prompt that the model's own template makes of a request. `undefined` if the handle cannot. */
export function counter(model: LmStudioModel): Counter<LmStudioRequest> | undefined {
  const applyPromptTemplate = model.applyPromptTemplate?.bind(model);
  const countTokens = model.countTokens?.bind(model);
  if (!applyPromptTemplate || !countTokens) return undefined;
  return {
    async countRequest(request) {
      const messages = itemsOf(request.messages).map(toData);
      const toolDefinitions = toolsOf(request);
      const prompt = await applyPromptTemplate({ messages }, toolDefinitions ? { toolDefinitions } : {});
      // The template holds only a placeholder for each file, so files are priced separately.
      const files = messages.flatMap(({ content }) => content.filter(({ type }) => type === "file"));
      return (await countTokens(prompt)) + FILE_TOKENS * files.length;
    },
  };
}
